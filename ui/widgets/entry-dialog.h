/* A modal dialog of a few rows, with a line under them that says what accepting would do or why it
 * cannot be done. It closes by itself when its owner leaves the window. */
#pragma once

#include "ui/workspace/workspace.h"

#include <adwaita.h>

#define MS_TYPE_ENTRY_DIALOG (ms_entry_dialog_get_type())
G_DECLARE_DERIVABLE_TYPE(MsEntryDialog, ms_entry_dialog, MS, ENTRY_DIALOG, AdwWindow)

struct _MsEntryDialogClass {
  AdwWindowClass parent_class;
  /* What accepting would do, as plain text or NULL. Sets `error` if it cannot be done. */
  char *(*check)(MsEntryDialog *self, GError **error);
  /* Called only right after a check has passed. */
  void (*accept)(MsEntryDialog *self, MsWorkspace *workspace);
};

void ms_entry_dialog_add_row(MsEntryDialog *self, GtkWidget *row);

/* Adds a row to type in, in which Enter accepts the dialog. */
GtkEditable *ms_entry_dialog_add_entry(MsEntryDialog *self, const char *title, const char *text);

/* Checks the dialog again once typing pauses. */
void ms_entry_dialog_changed(MsEntryDialog *self);

MsWorkspace *ms_entry_dialog_workspace(MsEntryDialog *self);

/* `accept` labels the button, with a mnemonic. */
void ms_entry_dialog_present(MsEntryDialog *self, GtkWidget *owner, MsWorkspace *workspace,
                             const char *title, const char *accept);
