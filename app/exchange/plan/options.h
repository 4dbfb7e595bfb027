/* What the designer can choose about the import of a sheet. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { MS_DECIMAL_FIND, MS_DECIMAL_POINT, MS_DECIMAL_COMMA } MsDecimal;

/* Whatever is left zero is worked out. */
typedef struct {
  bool skip;
  bool is_settled; /* no choices are taken from an earlier import of the file */
  bool replace;    /* every cell that differs is applied, whether or not the file has changed it */
  char *table;
  gint header_line; /* a line's number, MS_FIND_HEADER or MS_NO_HEADER */
  bool all_rows;    /* comments, descriptions and totals below the header are data */
  bool is_kept; /* these are all that was decided when the file was imported: nothing is guessed */
  bool
      is_version_1; /* kept by that format, which knew one header row and took #N/A for a comment */
  char *key;        /* the header of the column that names the rows; "" for none */
  bool number_keys; /* blank and repeated keys get numbers: "slime 2" */
  bool fractions;   /* an existing project's `fractions` is turned on, if hit points need that */
  MsDecimal decimal;
  GHashTable *targets;      /* a header to the name of its column, or to "" to leave it out */
  GHashTable *bindings;     /* a column's name to a formula that names the sheet's headers */
  GHashTable *joins;        /* a header to the table whose rows it names, or to "" for none */
  char *owned;              /* of a kept file: the table that it holds waves or drops for */
  GHashTable *fields;       /* with that, a header to what ms_column_dup_field() gave */
  GHashTable *group_owners; /* with that, a group of drops to the monsters that named it */
  GHashTable *stand_ins; /* once settled: a header to the stat that reads its dice or fractions */
  GStrv new_builtins; /* once settled: the only new built-in tables and columns that it reaches */
  GHashTable *row_names; /* of a kept file: a data row's number to the other name that the project
                              had for it, or to "" if it had deleted the row */
} MsSheetOptions;

MsSheetOptions *ms_sheet_options_new(void);
MsSheetOptions *ms_sheet_options_copy(const MsSheetOptions *options);
void ms_sheet_options_free(MsSheetOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSheetOptions, ms_sheet_options_free)

/* Each of these takes a choice, and drops the earlier ones that it contradicts. */

/* A NULL `table` leaves the sheet out. */
void ms_sheet_options_choose_table(MsSheetOptions *options, const char *table);
void ms_sheet_options_choose_header_line(MsSheetOptions *options, gint line);
void ms_sheet_options_choose_key(MsSheetOptions *options, const char *header);

/* Sends a header to a column, or leaves it out if `column` is "". `key_column` is the column that
 * names the table's rows, or NULL: the header that goes there becomes the key. */
void ms_sheet_options_choose_target(MsSheetOptions *options, const char *header, const char *column,
                                    const char *key_column);
