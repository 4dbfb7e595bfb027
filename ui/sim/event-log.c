#include "ui/sim/event-log.h"

#include "ui/widgets/long-list.h"
#include "watch/scene-words.h"

#include <glib/gi18n.h>

/* A list that moved with every frame could not be read. */
enum { REFRESH_MILLISECONDS = 200 };

struct _MsEventLog {
  GtkBox parent_instance;
  MsPlayback *playback;
  MsLongList *list;
  GtkCheckButton *states, *choices; /* one for real time, and one for turns */
  GtkEventControllerMotion *pointer;
  GArray *lines; /* the index of each listed entry */
  guint edition, n_filtered;
  guint timeout;
  bool unsettled; /* it was last scrolled before its lines had their heights */
};

G_DEFINE_FINAL_TYPE(MsEventLog, ms_event_log, GTK_TYPE_BOX)

static const MsLogEntry *entry_at(MsEventLog *self, guint line) {
  const MsScene *scene = ms_playback_scene(self->playback);
  if (!scene || line >= self->lines->len || ms_recording_edition(scene->recording) != self->edition)
    return NULL;
  guint count = 0;
  return ms_recording_entries(scene->recording, &count) + g_array_index(self->lines, guint, line);
}

static void describe(GtkWidget *owner, guint index, MsListLine *line) {
  const MsLogEntry *entry = entry_at(MS_EVENT_LOG(owner), index);
  if (!entry)
    return;
  g_autofree char *sum = ms_event_dup_breakdown(&entry->event);
  g_autofree char *moment = ms_event_dup_moment(&entry->event);
  line->title =
      ms_recording_dup_text(ms_playback_scene(MS_EVENT_LOG(owner)->playback)->recording, entry);
  line->detail = g_strjoin(" · ", moment, sum, NULL);
}

static void jump(GtkWidget *owner, guint index) {
  MsEventLog *self = MS_EVENT_LOG(owner);
  const MsLogEntry *entry = entry_at(self, index);
  if (!entry)
    return;
  ms_long_list_select(self->list, index);
  ms_playback_seek(self->playback, entry->shown);
}

static bool is_listed(MsEventLog *self, const MsEvent *event) {
  switch (event->kind) {
  case MS_EVENT_STATE:
    return gtk_check_button_get_active(self->states);
  case MS_EVENT_CHOICE:
  case MS_EVENT_PASS:
    return gtk_check_button_get_active(self->choices) ||
           (event->kind == MS_EVENT_PASS && !event->what);
  default:
    return event->kind != MS_EVENT_TURN;
  }
}

static void list_new_entries(MsEventLog *self, const MsRecording *recording) {
  guint listed = self->lines->len;
  bool anew = ms_recording_edition(recording) != self->edition;
  if (anew) {
    self->edition = ms_recording_edition(recording);
    self->n_filtered = 0;
    g_array_set_size(self->lines, 0);
  }
  guint count = 0;
  const MsLogEntry *entries = ms_recording_entries(recording, &count);
  for (; self->n_filtered < count; self->n_filtered++)
    if (is_listed(self, &entries[self->n_filtered].event))
      g_array_append_val(self->lines, self->n_filtered);
  self->unsettled = anew || self->lines->len != listed;
  if (self->unsettled)
    ms_long_list_reload(self->list, self->lines->len);
}

static void select_present(MsEventLog *self, int tick, bool scroll) {
  guint seen = 0;
  for (guint unseen = self->lines->len; seen < unseen;) {
    guint middle = seen + (unseen - seen) / 2;
    if (entry_at(self, middle)->shown <= tick)
      seen = middle + 1;
    else
      unseen = middle;
  }
  const MsLogEntry *selected = entry_at(self, ms_long_list_selected(self->list));
  if (seen > 0 && (!selected || selected->shown != entry_at(self, seen - 1)->shown)) {
    ms_long_list_select(self->list, seen - 1);
    self->unsettled = true;
  } else if (selected && scroll) {
    ms_long_list_select(self->list, ms_long_list_selected(self->list));
  }
}

static void refresh_soon(MsEventLog *self);

static void refresh(gpointer data) {
  MsEventLog *self = data;
  self->timeout = 0;
  const MsScene *scene = ms_playback_scene(self->playback);
  if (!scene)
    return;
  gtk_widget_set_visible(GTK_WIDGET(self->states), !ms_scene_has_turns(scene));
  gtk_widget_set_visible(GTK_WIDGET(self->choices), ms_scene_has_turns(scene));
  bool was_unsettled = self->unsettled;
  list_new_entries(self, scene->recording);
  /* The lines hold still under the pointer. */
  if (!gtk_event_controller_motion_contains_pointer(self->pointer))
    select_present(self, scene->tick, was_unsettled);
  if (self->unsettled)
    refresh_soon(self);
}

static void refresh_soon(MsEventLog *self) {
  if (!self->timeout && gtk_widget_get_mapped(GTK_WIDGET(self)))
    self->timeout = g_timeout_add_once(REFRESH_MILLISECONDS, refresh, self);
}

static void refresh_all(MsEventLog *self) {
  g_clear_handle_id(&self->timeout, g_source_remove);
  self->edition = 0;
  refresh(self);
}

static void ms_event_log_dispose(GObject *object) {
  MsEventLog *self = MS_EVENT_LOG(object);
  g_clear_handle_id(&self->timeout, g_source_remove);
  G_OBJECT_CLASS(ms_event_log_parent_class)->dispose(object);
}

static void ms_event_log_finalize(GObject *object) {
  MsEventLog *self = MS_EVENT_LOG(object);
  g_array_unref(self->lines);
  g_object_unref(self->playback);
  G_OBJECT_CLASS(ms_event_log_parent_class)->finalize(object);
}

static void ms_event_log_class_init(MsEventLogClass *class) {
  G_OBJECT_CLASS(class)->dispose = ms_event_log_dispose;
  G_OBJECT_CLASS(class)->finalize = ms_event_log_finalize;
}

static void ms_event_log_init(MsEventLog *self) {
  self->lines = g_array_new(FALSE, FALSE, sizeof(guint));
}

static GtkCheckButton *add_filter(MsEventLog *self, const char *label, bool active) {
  GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "active", active,
                                  "margin-start", 6, NULL);
  gtk_widget_add_css_class(check, "caption");
  gtk_box_append(GTK_BOX(self), check);
  g_signal_connect_swapped(check, "toggled", G_CALLBACK(refresh_all), self);
  return GTK_CHECK_BUTTON(check);
}

GtkWidget *ms_event_log_new(MsPlayback *playback) {
  static const MsLineSource source = {
      .two_lines = true, .wraps = true, .describe = describe, .activate = jump};
  MsEventLog *self = g_object_new(MS_TYPE_EVENT_LOG, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  self->playback = g_object_ref(playback);
  GtkWidget *list = ms_long_list_new(GTK_WIDGET(self), &source, _("Event log"));
  self->list = MS_LONG_LIST(list);
  gtk_widget_set_vexpand(list, TRUE);
  self->pointer = GTK_EVENT_CONTROLLER_MOTION(gtk_event_controller_motion_new());
  gtk_widget_add_controller(list, GTK_EVENT_CONTROLLER(self->pointer));
  gtk_box_append(GTK_BOX(self), list);
  self->states = add_filter(self, _("List changes of state"), false);
  self->choices = add_filter(self, _("List why each skill was chosen"), true);

  g_signal_connect(self, "map", G_CALLBACK(refresh_all), NULL);
  g_signal_connect_object(playback, "loaded", G_CALLBACK(refresh_soon), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playback, "moved", G_CALLBACK(refresh_soon), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
