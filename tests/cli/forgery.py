"""Reads and alters .pdb files by docs/formats.md alone."""
import ctypes
import ctypes.util
import struct

HEADER = 4096
xxh3 = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_64bits_withSeed
xxh3.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64]
xxh3.restype = ctypes.c_uint64


def sealed(image):
    """The image with both checksums made good."""
    image = bytearray(image)
    chunks = [bytes(image[start : start + 2**20]) for start in range(HEADER, len(image), 2**20)]
    struct.pack_into("<Q", image, 40, sum(xxh3(chunk, len(chunk), seed) for seed, chunk in enumerate(chunks)) % 2**64)
    struct.pack_into("<Q", image, HEADER - 8, xxh3(bytes(image), HEADER - 8, 0))
    return bytes(image)


def forge(path, offset, mask=1):
    image = bytearray(path.read_bytes())
    image[offset] ^= mask
    path.chmod(0o644)
    path.write_bytes(sealed(image))
