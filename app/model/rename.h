/* Who uses a row, and new names that every reference and formula follows. */
#pragma once

#include "model/edit.h"

/* Each cell whose typed text names the row, as MsPlace, in table order. A column's default has the
 * row MS_NO_ROW. */
GArray *ms_row_dup_uses(const MsTable *table, MsRow row);

/* The same for any of several rows, in one pass. Cells of those rows themselves are left out. */
GArray *ms_rows_dup_uses(const MsTable *table, const MsRow *rows, guint count);

/* Makes every use of `rows` name `replacement` instead. */
void ms_edit_redirect(MsEdit *edit, MsTable *table, const MsRow *rows, guint count,
                      MsRow replacement);

/* Rewrites the uses of each key of `names`, which compares as names do, to its value. */
void ms_edit_rename_references(MsEdit *edit, const MsTable *table, GHashTable *names);

/* Each is refused when the name is unusable or taken. */
void ms_edit_rename_row(MsEdit *edit, MsTable *table, MsRow row, const char *name);
void ms_edit_rename_column(MsEdit *edit, MsColumn *column, const char *name);
void ms_edit_rename_table(MsEdit *edit, MsTable *table, const char *name);

/* What typing into a cell does: ms_edit_set(), except that a usable new name renames the row. A
 * taken one is refused if references would be left behind or pass to another row. */
void ms_edit_type(MsEdit *edit, MsColumn *column, MsRow row, const char *text);

/* The same for texts[i] in each of `rows`, in one pass over the references. */
void ms_edit_type_column(MsEdit *edit, MsColumn *column, const MsRow *rows,
                         const char *const *texts, guint count);

/* The same for names that come with their rows' other cells, as when a sorted table is pasted back:
 * a name that passes from one of these rows to another takes its references along. */
void ms_edit_type_names_of_rows(MsEdit *edit, MsTable *table, const MsRow *rows,
                                const char *const *texts, guint count);

/* The same as typing them, but it renames no row or column of a chart that they look up. */
void ms_edit_type_names_alone(MsEdit *edit, MsTable *table, const MsRow *rows,
                              const char *const *texts, guint count);

typedef struct {
  const char *name;
  MsRow row; /* the one that references mean */
} MsNameOwner;

/* Take the first before moving or deleting rows, and give it to the second afterwards. That refuses
 * the edit if references have passed to a namesake of their row. */
GArray *ms_table_dup_shared_names(const MsTable *table); /* MsNameOwner */
void ms_edit_check_name_owners(MsEdit *edit, const MsTable *table, const GArray *before);

/* `base` if no row has that name, else the first free one that counts on from it: "bat 2",
 * "mon_bat_2", "goblin 02". */
char *ms_table_dup_free_name(const MsTable *table, const char *base);

/* A free name for a copy of each row, all different; NULL for a row without a name. */
GPtrArray *ms_table_dup_free_names(const MsTable *table, const MsRow *rows, guint count);
