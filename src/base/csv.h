/* Tables as people save them: with a byte-order mark, any line ending, blank lines, a title on top,
   and commas, semicolons or tabs between the cells. Every error begins FILE:LINE:COLUMN. */
#pragma once

#include "base/error.h"

typedef struct Csv Csv;

typedef struct {
    const char *name;
    bool required;
} CsvColumn;

/* Finds the header, which names `columns` (ended by a zeroed row) in any order and case, perhaps
   among others. The functions below then take an index into `columns`.

   With `columns` NULL it is a bare table of numbers, which spaces may also separate. It starts at
   the first row that holds a number, and the functions below count its cells from 0. */
Csv *csv_open(const char *path, const CsvColumn *columns, GError **error);
/* The same for a table in memory, which messages call `path`. */
Csv *csv_open_bytes(const char *path, GBytes *content, const CsvColumn *columns, GError **error);
void csv_close(Csv *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Csv, csv_close)

/* Moves to the next row that is not blank. False at the end, and on an error, which it then sets.
 */
bool csv_next(Csv *csv, GError **error);

/* The row's first line, from 1. */
int csv_line(const Csv *csv);
/* The row's cells, up to the last that is not empty. */
int csv_width(const Csv *csv);
/* Trimmed, and "" if it is empty. NULL if the header lacks the column. */
const char *csv_text(const Csv *csv, int column);
/* Also takes a decimal comma, where that is no guess. */
bool csv_number(const Csv *csv, int column, double *value, GError **error);

/* Puts "FILE:LINE:COLUMN: name: " before the message of an error that is already set. Column -1
   blames the whole row. */
void csv_prefix_error(const Csv *csv, int column, GError **error);
/* Sets an input error at a cell, from a printf format. Is false. */
#define csv_fail(csv, column, error, ...)                                                          \
    (fail_input(error, __VA_ARGS__), csv_prefix_error(csv, column, error), failed())
