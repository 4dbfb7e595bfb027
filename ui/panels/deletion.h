/* Deleting a column or a table, after asking if anything is at stake. */
#pragma once

#include "ui/workspace.h"

#include <gtk/gtk.h>

typedef struct {
  const char *label; /* of the undo step; static */
  MsPlace place;
  void (*perform)(MsEdit *edit, MsPlace place);
} MsDeletion;

/* `loss` says what goes with it, or is NULL if nothing does. The question also tells how many cells
 * elsewhere would break. */
void ms_deletion_confirm(GtkWidget *owner, MsWorkspace *workspace, const MsDeletion *deletion,
                         const char *heading, const char *loss);
