/* What names, parents and cells resolve to. The first read after a change recomputes what depends
 * on that change, even in the middle of an edit. Rows and columns passed in must exist. */
#pragma once

#include "formula/formula.h"
#include "model/document.h"

/* The first row of that name, or MS_NO_ROW. */
MsRow ms_table_find_row(const MsTable *table, const char *name);

/* Trimmed and in NFC; NULL when the row has no usable name. */
const char *ms_row_name(const MsTable *table, MsRow row);

/* The name, or else words that tell the row from the others: "marsh, row 3". */
char *ms_row_dup_label(const MsTable *table, MsRow row);

#define MS_DISPLAY_NAME "display_name"

/* What people call a row whose name is an id: its MS_DISPLAY_NAME or, beside a number, a text
 * column of the user's that is called a name. NULL if there is none. */
char *ms_row_dup_display_name(const MsTable *table, MsRow row);

/* The label with that before it, only ever to be shown: "Crab (11)". */
char *ms_row_dup_title(const MsTable *table, MsRow row);

bool ms_row_is_abstract(const MsTable *table, MsRow row);

/* Each MsRow that is not abstract, in order. */
GArray *ms_table_dup_concrete_rows(const MsTable *table);

/* MS_NO_ROW for a root, and where the parent cell has a problem. */
MsRow ms_row_parent(const MsTable *table, MsRow row);
guint ms_row_depth(const MsTable *table, MsRow row);

/* Every row, each followed by its descendants, with siblings in table order; and the part of that
 * which lies under one row. Valid until the next change. */
const MsRow *ms_table_family_order(const MsTable *table);
const MsRow *ms_row_descendants(const MsTable *table, MsRow row, guint *n_descendants);

/* The rows of `table` that belong to `owner`, in order: an encounter's slots, a pattern's steps.
 * Valid until the next change. */
const MsRow *ms_table_owned_rows(const MsTable *table, MsRow owner, guint *n_rows);

/* The row's place among its owner's, from 1; 0 if it has no owner. */
guint ms_row_number_in_owner(const MsTable *table, MsRow row);

/* The table that a ref or list column points to, or NULL. */
MsTable *ms_column_target(const MsColumn *column);

/* The choices of a choice column or the words of a list, ending with NULL; else NULL. */
const char *const *ms_column_choices(const MsColumn *column);

/* The column's bounds, infinite where it has none. */
MsBand ms_column_bounds(const MsColumn *column);

/* The value: empty, an error, or of the column's type. References and choices are spelt as their
 * owner spells them. A rule is its text, with what it inherits written out. */
MsValue ms_cell_value(const MsColumn *column, MsRow row);

/* The column by which a formula's use of the table finds rows, or NULL. */
MsColumn *ms_table_use_key(const MsTable *table, const MsTableUse *use);

/* Grows whenever any of the table's values, rows or columns may have changed, be it through
 * another table. */
guint64 ms_table_values_revision(const MsTable *table);

/* Whether the formula of any cell looks up, counts or adds up its rows. */
bool ms_table_is_read_by_formulas(const MsTable *table);

/* Where a cell's value comes from. */
typedef struct {
  MsRow holder;             /* the row itself, an ancestor, or MS_NO_ROW for the column's default */
  const char *text;         /* as typed there; NULL for a column without a default */
  const MsFormula *formula; /* NULL unless computed; ref it to keep it past the next change */
  MsValue value;            /* when not computed */
} MsSource;

MsSource ms_cell_source(const MsColumn *column, MsRow row);

/* Where the value would come from had `holder` left the cell blank: what `inherited` means
 * there. */
MsSource ms_cell_source_above(const MsColumn *column, MsRow holder);

/* The value that the cell would have if it were blank. */
MsValue ms_cell_inherited_value(const MsColumn *column, MsRow row);

/* The value that the cell would have if it held `text`. It may point into `text`. */
MsValue ms_cell_try(const MsColumn *column, MsRow row, const char *text);

/* False where the row's kind gives the column no meaning, such as a resist's radius. */
bool ms_cell_is_used(const MsColumn *column, MsRow row);

/* Whether it is a problem for the cell to be empty, in a row that is not abstract. */
bool ms_cell_is_needed(const MsColumn *column, MsRow row);

/* Whether the row or one of its ancestors fills the cell, as against the column's default. */
bool ms_cell_is_typed_in_family(const MsColumn *column, MsRow row);

/* A formula over a table's rows that is in no cell, such as a filter. Make it anew whenever the
 * table's columns change. */
typedef struct MsQuery MsQuery;

/* Further names that a query may read, where the table has no column of that name. */
typedef struct {
  const char *const *names; /* ends with NULL; must outlive the query */
  MsValue (*read)(guint name, MsRow row, gpointer data);
  gpointer data;
} MsMoreNames;

MsQuery *ms_query_new(const MsTable *table, const char *text, GError **error);
MsQuery *ms_query_new_with(const MsTable *table, const char *text, MsMoreNames more,
                           GError **error);
void ms_query_free(MsQuery *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsQuery, ms_query_free)

const MsFormula *ms_query_formula(const MsQuery *query);

/* The result is valid until the query's next run. */
MsValue ms_query_run(MsQuery *query, MsRow row);
