/* An entry for a cell's text, which completes what is typed and is safe with input methods. */
#pragma once

#include "model/document.h"
#include "ui/grid/input-method.h"

#include <gtk/gtk.h>

/* Signals, both without arguments:
 *   "touched"  the designer changed the text or began to compose a syllable
 *   "left"     the focus went to another widget of the window */
#define MS_TYPE_CELL_ENTRY (ms_cell_entry_get_type())
G_DECLARE_FINAL_TYPE(MsCellEntry, ms_cell_entry, MS, CELL_ENTRY, GtkEntry)

/* The cell to complete for; NULL turns completion off. */
void ms_cell_entry_set_cell(MsCellEntry *self, const MsColumn *column, MsRow row);

/* Replaces the text, and any unfinished syllable, without counting as a touch. */
void ms_cell_entry_set_text(MsCellEntry *self, const char *text);

/* The text, with any unfinished syllable finished. */
char *ms_cell_entry_dup_text(MsCellEntry *self);

/* A dormant entry takes text, and leaves every shortcut to the widgets around it. */
void ms_cell_entry_set_dormant(MsCellEntry *self, bool dormant);

typedef enum {
  MS_KEY_FREE,
  MS_KEY_TAKEN,        /* by completion */
  MS_KEY_INPUT_METHOD, /* let it through */
} MsKeyClaim;

/* The owner calls this first, for each key press, from a controller in the capture phase. */
MsKeyClaim ms_cell_entry_claim_key(MsCellEntry *self, guint keyval, GdkModifierType modifiers);
