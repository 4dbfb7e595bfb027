/* The smallest changes to a document. Applying one swaps its contents with the document's, which
 * turns it into its own inverse: do, undo and redo are one function. */
#pragma once

#include "model/edit.h"

typedef enum {
  MS_CHANGE_CELL,
  MS_CHANGE_ROWS,
  MS_CHANGE_COLUMN, /* adds it at `at` among the user's if it does not exist, else removes it */
  MS_CHANGE_COLUMN_SPEC,
  MS_CHANGE_COLUMN_TYPED, /* flips whether it was ever typed in */
  MS_CHANGE_TAKEN_ROW,    /* flips whether the user has the name of built-in row `at` */
  MS_CHANGE_TABLE,        /* adds it at `at` if it does not exist, else removes it */
  MS_CHANGE_TABLE_NAME,
  MS_CHANGE_ATTACHMENT,
} MsChangeKind;

/* `rows` take the place of `count` rows. */
typedef struct {
  guint count;
  GArray *rows;
} MsSplice;

typedef struct {
  MsChangeKind kind;
  guint32 at; /* a row, a position or an index */
  union {
    MsColumn *column;
    MsTable *table;
    const char *attachment;
  };
  union {
    const char *text;
    const MsColumnSpec *spec;
    MsSplice *splice; /* owned */
    GBytes *content;  /* owned */
  };
} MsChange;

void ms_change_apply(MsChange *change, MsDocument *document);

/* What applying an MS_CHANGE_CELL does; returns the old text. Loading calls it millions of
 * times. */
const char *ms_change_cell(MsColumn *column, MsRow row, const char *text);

void ms_change_clear(MsChange *change);
MsPlace ms_change_place(const MsChange *change);

/* Arrays of MsChange that own their elements. */
GArray *ms_changes_new(void);
void ms_changes_redo(GArray *changes, MsDocument *document);
void ms_changes_undo(GArray *changes, MsDocument *document);

/* Applies a change as part of an edit, which takes it over. */
void ms_edit_apply(MsEdit *edit, MsChange change);

/* Has the commit list the edit's renames, although it brings its own step numbers. */
void ms_edit_count_as_import(MsEdit *edit);
