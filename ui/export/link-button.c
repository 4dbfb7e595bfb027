#include "ui/export/link-button.h"

#include "base/name.h"
#include "exchange/export/export-refusal.h"
#include "exchange/export/first-preset.h"
#include "model/presets.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/popups.h"
#include "ui/widgets/settings.h"

#include <adwaita.h>
#include <glib/gi18n.h>

struct _MsLinkButton {
  GtkButton parent_instance;
  AdwButtonContent *content;
  MsDocument *document;
  char *project, *folder, *start_folder;
  char *preset, *chosen_preset; /* NULL for the whole project */
  const MsExportFormat *format, *chosen_format;
  MsLiveLink *link;
  bool refused;       /* files were in the way of its last export */
  GPtrArray *formats; /* those that a game reads */
};

G_DEFINE_FINAL_TYPE(MsLinkButton, ms_link_button, GTK_TYPE_BUTTON)

static char *dup_status(MsLinkButton *self) {
  if (!self->format)
    return g_strdup(
        _("A linked folder is exported again after each valid edit, so that a running "
          "game can reload it. The link is kept in your settings, not in the project."));
  g_autofree char *folder = ms_dup_shown_path(self->folder);
  const GError *error = ms_live_link_error(self->link);
  if (error)
    return g_strdup_printf(_("%s is not up to date.\n%s"), folder, error->message);
  g_autofree char *title = ms_export_choice_dup_title(self->format, self->preset);
  return g_strdup_printf(_("Each valid edit is exported to %s, as “%s”."), folder, title);
}

static void show_state(MsLinkButton *self) {
  bool stalled = self->link && ms_live_link_state(self->link) == MS_LINK_STALLED;
  g_autofree char *status = dup_status(self);
  gtk_widget_set_visible(GTK_WIDGET(self), self->link != NULL);
  ms_widget_set_tooltip(GTK_WIDGET(self), status);
  adw_button_content_set_label(self->content, stalled ? _("Paused") : _("Live"));
  adw_button_content_set_icon_name(self->content,
                                   stalled ? "dialog-warning-symbolic" : "insert-link-symbolic");
  const char *const *in_the_way =
      stalled ? ms_export_error_paths(ms_live_link_error(self->link)) : NULL;
  if (in_the_way && !self->refused)
    g_signal_emit_by_name(self, "refused", in_the_way[0]);
  self->refused = in_the_way != NULL;
}

/* A NULL format ends the link. */
static void set_link(MsLinkButton *self, const MsExportFormat *format, const char *preset,
                     const char *folder) {
  char *old_folder = self->folder, *old_preset = self->preset; /* which may be the new ones */
  self->folder = g_strdup(folder);
  self->preset = g_strdup(preset);
  g_free(old_folder);
  g_free(old_preset);
  self->format = format;
  g_clear_object(&self->link);
  if (format) {
    MsExportJob job = {
        format, self->folder, {.project_path = self->project, .preset = self->preset}};
    self->link = ms_live_link_new(self->document, &job);
    g_signal_connect_object(self->link, "changed", G_CALLBACK(show_state), self, G_CONNECT_SWAPPED);
  }
  show_state(self);
}

static void remember(const MsLinkButton *self) {
  g_autofree char *choice =
      self->format ? ms_export_choice_dup_text(self->format, self->preset) : NULL;
  if (self->project)
    ms_settings_set_destination(MS_DESTINATION_LINKED, self->project, choice, self->folder);
}

static void recall(MsLinkButton *self) {
  g_autofree char *format = NULL;
  g_autofree char *folder = NULL;
  bool linked = self->project &&
                ms_settings_get_destination(MS_DESTINATION_LINKED, self->project, &format, &folder);
  const char *preset = NULL;
  const MsExportFormat *found = linked ? ms_export_choice_read(format, &preset) : NULL;
  set_link(self, found, preset, folder);
}

void ms_link_button_set_project(MsLinkButton *self, MsDocument *document, const char *path) {
  bool same_document = !g_set_object(&self->document, document);
  if (same_document && g_strcmp0(path, self->project) == 0)
    return;
  g_free(self->project);
  self->project = g_strdup(path);
  if (same_document) {
    /* Saved under a new name: it keeps its own link, and takes none over from that path. */
    set_link(self, self->format, self->preset, self->folder);
    remember(self);
  } else {
    recall(self);
  }
}

MsLiveLink *ms_link_button_link(MsLinkButton *self) {
  return self->link;
}

static void on_folder_chosen(GtkWidget *widget, const char *const *paths) {
  MsLinkButton *self = MS_LINK_BUTTON(widget);
  set_link(self, self->chosen_format, self->chosen_preset, paths[0]);
  remember(self);
}

enum { ANSWER_CANCEL, ANSWER_CHOOSE, ANSWER_UNLINK };

typedef enum { CHOICE_FORMAT, CHOICE_PRESET } Choice;

static GtkDropDown *add_choice(GtkGrid *choices, Choice line, const char *title,
                               GtkStringList *items) {
  GtkWidget *choice = gtk_drop_down_new(G_LIST_MODEL(g_object_ref(items)), NULL);
  gtk_widget_set_hexpand(choice, TRUE);
  gtk_grid_attach(
      choices,
      g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "mnemonic-widget", choice, NULL),
      0, (int)line, 1, 1);
  gtk_grid_attach(choices, choice, 1, (int)line, 1, 1);
  return GTK_DROP_DOWN(choice);
}

static GtkDropDown *find_choice(GtkGrid *choices, Choice line) {
  return GTK_DROP_DOWN(gtk_grid_get_child_at(choices, 1, (int)line));
}

static void on_answered(GtkWidget *widget, guint answer, gpointer choices) {
  MsLinkButton *self = MS_LINK_BUTTON(widget);
  if (answer == ANSWER_UNLINK) {
    set_link(self, NULL, NULL, NULL);
    remember(self);
  } else if (answer == ANSWER_CHOOSE) {
    GtkDropDown *formats = find_choice(choices, CHOICE_FORMAT);
    GtkDropDown *presets = find_choice(choices, CHOICE_PRESET);
    self->chosen_format = self->formats->pdata[gtk_drop_down_get_selected(formats)];
    g_clear_pointer(&self->chosen_preset, g_free);
    if (gtk_drop_down_get_selected(presets) > 0 && !self->chosen_format->is_primary)
      self->chosen_preset =
          g_strdup(gtk_string_object_get_string(gtk_drop_down_get_selected_item(presets)));
    ms_dialog_choose(
        widget, &(MsChooser){MS_CHOOSE_FOLDER, _("Link a Folder"), _("_Link"), self->start_folder},
        on_folder_chosen);
  }
}

static void on_format_chosen(GtkDropDown *formats, GParamSpec *property, MsLinkButton *self) {
  const MsExportFormat *format = self->formats->pdata[gtk_drop_down_get_selected(formats)];
  GtkGrid *choices = GTK_GRID(gtk_widget_get_parent(GTK_WIDGET(formats)));
  gtk_widget_set_sensitive(GTK_WIDGET(find_choice(choices, CHOICE_PRESET)), !format->is_primary);
}

/* The whole project comes first. */
static void add_preset_choice(const MsLinkButton *self, GtkGrid *choices, const char *preset) {
  g_autoptr(MsDocument) with_used = ms_document_dup_for_preset(self->document, MS_PRESET_USED);
  g_auto(GStrv) names = ms_document_dup_presets(with_used);
  g_autoptr(GtkStringList) titles = gtk_string_list_new((const char *[]){_("Everything"), NULL});
  gtk_string_list_splice(titles, 1, 0, (const char *const *)names);
  GtkDropDown *choice = add_choice(choices, CHOICE_PRESET, _("Preset"), titles);
  gtk_widget_set_tooltip_text(
      GTK_WIDGET(choice),
      _("Which tables and columns are exported. Export › Presets… shows and edits them."));
  for (guint i = 0; preset && names[i]; i++)
    if (i == 0 || ms_name_equal(names[i], preset))
      gtk_drop_down_set_selected(choice, i + 1);
}

void ms_link_button_configure(MsLinkButton *self, const MsExportFormat *last_format,
                              const char *last_preset, const char *last_folder) {
  const MsExportFormat *format = self->format ? self->format : last_format;
  g_free(self->start_folder);
  self->start_folder = g_strdup(self->format ? self->folder : last_folder);
  if (!g_ptr_array_find(self->formats, format, NULL))
    format = &ms_export_json;
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  for (guint i = 0; i < self->formats->len; i++)
    gtk_string_list_append(titles, _(((const MsExportFormat *)self->formats->pdata[i])->title));
  GtkGrid *choices = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  GtkDropDown *formats = add_choice(choices, CHOICE_FORMAT, _("Format"), titles);
  add_preset_choice(self, choices, self->format ? self->preset : last_preset);
  g_signal_connect_object(formats, "notify::selected", G_CALLBACK(on_format_chosen), self, 0);
  guint selected;
  if (g_ptr_array_find(self->formats, format, &selected))
    gtk_drop_down_set_selected(formats, selected);

  g_autofree char *status = dup_status(self);
  MsQuestion question = {_("Live Link"), status, .extra = GTK_WIDGET(choices)};
  question.answers[ANSWER_CANCEL] = (MsAnswer){_("_Cancel")};
  question.answers[ANSWER_CHOOSE] = (MsAnswer){_("Choose _Folder…"), MS_ANSWER_SUGGESTED};
  if (self->link)
    question.answers[ANSWER_UNLINK] = (MsAnswer){_("_Unlink")};
  ms_dialog_ask(GTK_WIDGET(self), &question, on_answered, choices, NULL);
}

static void ms_link_button_clicked(GtkButton *button) {
  gtk_widget_activate_action(GTK_WIDGET(button), "win.live-link", NULL);
}

static void ms_link_button_finalize(GObject *object) {
  MsLinkButton *self = MS_LINK_BUTTON(object);
  g_clear_object(&self->link);
  g_clear_object(&self->document);
  g_ptr_array_unref(self->formats);
  g_free(self->project);
  g_free(self->folder);
  g_free(self->start_folder);
  g_free(self->preset);
  g_free(self->chosen_preset);
  G_OBJECT_CLASS(ms_link_button_parent_class)->finalize(object);
}

static void ms_link_button_class_init(MsLinkButtonClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_link_button_finalize;
  GTK_BUTTON_CLASS(class)->clicked = ms_link_button_clicked;
  g_signal_new("refused", MS_TYPE_LINK_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               1, G_TYPE_STRING);
}

static void ms_link_button_init(MsLinkButton *self) {
  self->formats = g_ptr_array_new();
  for (const MsExportFormat *const *format = ms_export_formats(); *format; format++)
    if (ms_live_link_suits(*format))
      g_ptr_array_add(self->formats, (gpointer)*format);
  self->content = ADW_BUTTON_CONTENT(adw_button_content_new());
  gtk_button_set_child(GTK_BUTTON(self), GTK_WIDGET(self->content));
  show_state(self);
}
