#pragma once

#include "exchange/export/export.h"
#include "store/open-project.h"
#include "ui/export/link-button.h"
#include "ui/shell/window.h"
#include "ui/widgets/dialogs.h"
#include "ui/workspace/workspace.h"

struct _MsWindow {
  AdwApplicationWindow parent;
  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  AdwBin *content;
  GtkWidget *history_buttons, *undo_button, *redo_button, *export_button, *simulate_button;
  GtkWidget *open_button, *menu_button;
  GtkSpinner *spinner;
  MsLinkButton *link_button;
  GMenu *recent_menu, *examples_menu, *new_menu, *templates_menu, *formats_menu;
  AdwToast *toast; /* weak */

  MsOpenProject *opened; /* NULL on the welcome page, like the workspace */
  MsWorkspace *workspace;

  guint n_jobs;    /* files being read or exported, which closing waits for */
  bool closing;    /* close as soon as nothing is unsaved or under way */
  bool discarding; /* the designer chose to close without saving */
  bool save_again; /* Save was asked for during a save */
  bool asking;     /* a question about unsaved edits is open */

  const MsExportFormat *chosen_format; /* while its folder is being chosen */
  const MsExportFormat *export_format; /* of the last export, like the folder */
  char *export_folder;
  char *export_workbook;               /* its name in that folder; NULL for any other format */
  char *chosen_preset, *export_preset; /* likewise; NULL for the whole project */
};

/* Shows the project here if there is nothing to lose, else in a new window, which it returns. */
MsWindow *ms_window_show_project(MsWindow *self, MsOpenProject *opened);

/* Brings the title, buttons and actions up to date, and closes the window if that is due. */
void ms_window_refresh(MsWindow *self);

/* A toast of plain text, which replaces the last one and may be given a button. */
AdwToast *ms_window_toast(MsWindow *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The project's name without its suffix, and the folder that holds it, or NULL. */
char *ms_window_dup_stem(MsWindow *self);
char *ms_window_dup_folder(MsWindow *self);

/* Each of the window's other files installs its own actions. */
void ms_window_install_open(GtkWidgetClass *class);
void ms_window_install_save(GtkWidgetClass *class);
void ms_window_install_export(GtkWidgetClass *class);
void ms_window_init_open(MsWindow *self);
void ms_window_init_export(MsWindow *self);

/* Asks whether to save, and closes accordingly. */
void ms_window_ask_to_close(MsWindow *self);

/* Asks what to do about another writer's change. */
void ms_window_ask_about_theirs(MsWindow *self);

/* Shows the import dialog for these files, and returns it. */
GtkWidget *ms_window_import(MsWindow *self, const char *const *paths);

/* Exports in the background. `workbook` and `replaceable` are as in MsExportOptions. */
void ms_window_export(MsWindow *self, const MsExportFormat *format, const char *preset,
                      const char *folder, const char *workbook, const char *const *replaceable);

/* Offers to import or replace the files that `error` names, and then exports again. */
void ms_window_ask_about_refusal(MsWindow *self, const MsExportJob *job, bool is_link,
                                 const GError *error);

/* Picks up where the project was last exported. */
void ms_window_recall_export(MsWindow *self);
