/* The stored form of a table, plain and compressed. docs/formats.md describes it to the byte. */
#pragma once

#include "base/output.h"
#include "base/team.h"
#include "pdb/table.h"

typedef enum { FORM_PDB, FORM_ZSTD } table_form;
enum { TABLE_FORMS = 2 };

/* Writes the header of an image whose rows are complete. */
void format_seal(const table *t, uint8_t *image, const uint64_t histogram[SLIDE_MAX_DISTANCE + 1],
                 team *threads);

/* Checks that `size` bytes are a whole, undamaged image of t's pattern. */
bool format_check(const table *t, const uint8_t *image, size_t size, team *threads, slide_error *error);

void format_histogram(const uint8_t *header, uint64_t histogram[SLIDE_MAX_DISTANCE + 1]);
/* The checksum of the header, which covers that of the entries. */
uint64_t format_fingerprint(const table *t);

/* Gives `t`, whose pattern and layout are set, its checked image: a plain file is mapped, and a compressed
 * one expanded in memory. */
bool format_read(table *t, const char *name, table_form form, team *threads, slide_error *error);

/* Reads and checks the header alone. */
bool format_read_header(const table *t, const char *name, table_form form, uint8_t header[TABLE_HEADER_BYTES],
                        slide_error *error);

/* Writes the image and commits the file, read-only. `compression` is as in slide_build_options. */
bool format_write(const table *t, output_file *file, int compression, unsigned zstd_workers,
                  const observer *o, slide_error *error);
