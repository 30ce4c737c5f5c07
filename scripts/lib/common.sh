# What the scripts share. Source it with bash; it moves to the project's root.
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

BUILD_PACKAGES=(build-essential cmake pkg-config libzstd-dev libxxhash-dev libjansson-dev libcsv-dev)
TEST_PACKAGES=(libcmocka-dev libsimde-dev python3-dev python3-numpy zstd time qemu-user locales texlive-latex-base)

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of these Debian packages that are missing. Elsewhere it names them.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of the Debian packages: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} = 0 ] && return
    echo "Installing with apt: ${missing[*]}" >&2
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# build FOLDER TARGETS [CMAKE_OPTION]...
build() {
    local folder=$1 targets=$2
    shift 2
    echo "Building in $folder" >&2
    cmake -B "$folder" --log-level=WARNING "$@" >/dev/null
    # shellcheck disable=SC2086
    cmake --build "$folder" --parallel "$(nproc)" --target $targets >/dev/null
}
