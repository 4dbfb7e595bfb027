/* The `exports` table. Each of its rows is one file of a preset: some rows of a table, with chosen
 * columns under chosen headers. */
#pragma once

#include "model/cell.h"
#include "model/edit.h"

/* The preset in which an import lists its sheets. */
#define MS_PRESET_IMPORTED "imported"

/* Unless the project has a preset of this name, it stands for whatever is in use at each export. */
#define MS_PRESET_USED "used"

/* An item of a `columns` cell: "hp", "Life=hp" or "Half=hp/2". */
typedef struct {
  char *header; /* NULL for a column under its own name */
  char *source; /* a column's name or a formula, as typed */
  guint start;  /* of `source` in the cell, in bytes */
} MsPresetItem;

/* Each MsPresetItem of `text`, which may be NULL. */
GArray *ms_preset_dup_items(const char *text);

/* The column that the item gives as it is; NULL for a formula, or a name that `table` lacks. */
MsColumn *ms_preset_item_column(const MsPresetItem *item, const MsTable *table);

/* Appends an item to a `columns` cell. `header` may be NULL. */
void ms_preset_append_item(GString *cell, const char *header, const char *source);
void ms_preset_append_column(GString *cell, const char *header, const MsColumn *column);

/* Why no file may have that name, translated; NULL if one may. */
const char *ms_file_name_find_flaw(const char *name);

/* A built-in cell of a row of `exports`; NULL when blank. */
const char *ms_preset_cell(MsDocument *document, MsRow file, const char *column);

/* The table that a row of `exports` names, or NULL. */
MsTable *ms_preset_table(MsDocument *document, MsRow file);

/* The presets' names, in the order that they first appear. */
GStrv ms_document_dup_presets(MsDocument *document);

/* Each MsRow of `exports` that is in the preset. */
GArray *ms_preset_dup_files(MsDocument *document, const char *preset);

/* Whether a new preset may be called so. */
bool ms_preset_name_is_free(MsDocument *document, const char *preset);

/* "game", or else "game 2" and so on. */
char *ms_preset_dup_free_name(MsDocument *document);

/* Makes the presets those of `draft`, which began as a copy of the edited document. */
void ms_edit_take_presets(MsEdit *edit, MsDocument *draft);

/* Adds a row to `exports`. `columns` may be NULL. */
MsRow ms_edit_add_preset_file(MsEdit *edit, const char *preset, const char *name,
                              const MsTable *table, const char *columns);

/* Before a column is deleted, or with NULL its table: takes it out of the presets that list it. */
void ms_edit_drop_from_presets(MsEdit *edit, const MsTable *table, const MsColumn *column);
