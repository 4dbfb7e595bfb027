#include "ui/sim/playback-driver.h"

#include "watch/followed-row.h"

enum {
  REST_AFTER_KEY_MS = 18,   /* the frame that answers a key draws nothing of the fight */
  FOLLOW_AFTER_KEY_MS = 50, /* and no other fight starts between the repeats of a held one */
};

#define MS_TYPE_DRIVER (ms_driver_get_type())
G_DECLARE_FINAL_TYPE(MsDriver, ms_driver, MS, DRIVER, GObject)

struct _MsDriver {
  GObject parent_instance;
  MsWorkspace *workspace; /* which owns the driver */
  MsPlayback *playback;
  MsFollowedRow attention;
  GPtrArray *mapped; /* the first one's frame clock is used */
  GtkEventController *keys;
  guint tick, follow_idle, follow_timer, turn_idle;
  guint last_keyval;
  gint64 last_frame, last_key;
};

G_DEFINE_FINAL_TYPE(MsDriver, ms_driver, G_TYPE_OBJECT)

static void ms_driver_finalize(GObject *object) {
  MsDriver *self = MS_DRIVER(object);
  g_clear_handle_id(&self->follow_idle, g_source_remove);
  g_clear_handle_id(&self->follow_timer, g_source_remove);
  g_clear_handle_id(&self->turn_idle, g_source_remove);
  g_ptr_array_unref(self->mapped);
  g_object_unref(self->playback);
  G_OBJECT_CLASS(ms_driver_parent_class)->finalize(object);
}

static void ms_driver_class_init(MsDriverClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_driver_finalize;
}

static void ms_driver_init(MsDriver *self) {
  self->mapped = g_ptr_array_new();
}

static void on_turn_taken(gpointer data) {
  MS_DRIVER(data)->turn_idle = 0;
}

static gint64 milliseconds_since_key(const MsDriver *self) {
  return (g_get_monotonic_time() - self->last_key) / G_TIME_SPAN_MILLISECOND;
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  MsDriver *self = data;
  gint64 now = gdk_frame_clock_get_frame_time(clock);
  bool typing =
      milliseconds_since_key(self) < REST_AFTER_KEY_MS && !ms_playback_is_steered(self->playback);
  if (self->follow_idle || self->follow_timer || self->turn_idle || typing)
    return G_SOURCE_CONTINUE;

  double seconds = self->last_frame ? (double)(now - self->last_frame) / G_USEC_PER_SEC : 0;
  self->last_frame = now;
  if (!ms_playback_advance(self->playback, seconds)) {
    self->tick = 0;
    return G_SOURCE_REMOVE;
  }
  /* Frames outrank idle work, so slow ones would starve it. The next waits until it has had a turn.
   */
  self->turn_idle = g_idle_add_once(on_turn_taken, self);
  return G_SOURCE_CONTINUE;
}

static void wake(MsDriver *self) {
  if (self->tick || self->mapped->len == 0)
    return;
  self->last_frame = 0;
  self->tick = gtk_widget_add_tick_callback(self->mapped->pdata[0], on_frame, self, NULL);
}

static void follow(gpointer data) {
  MsDriver *self = data;
  g_clear_handle_id(&self->follow_timer, g_source_remove);
  MsPlace cursor = ms_workspace_cursor(self->workspace);
  MsRow row = ms_followed_row_update(&self->attention, ms_workspace_view(self->workspace));
  g_autoptr(GArray) selected =
      row == cursor.row ? ms_workspace_dup_selected_rows(self->workspace) : NULL;
  ms_playback_follow(self->playback, cursor.table, row, selected);
  wake(self);
}

static bool has_focus(const MsDriver *self) {
  for (guint i = 0; i < self->mapped->len; i++)
    if (gtk_widget_get_state_flags(self->mapped->pdata[i]) & GTK_STATE_FLAG_FOCUS_WITHIN)
      return true;
  return false;
}

/* Keys that go to the timeline or the fight have no other frame to wait for. */
static void follow_unless_typing(gpointer data) {
  MsDriver *self = data;
  self->follow_idle = 0;
  gint64 wait = FOLLOW_AFTER_KEY_MS - milliseconds_since_key(self);
  if (wait <= 0 || has_focus(self)) {
    follow(self);
    return;
  }
  /* Which row is attended to depends on each step that the cursor takes. */
  ms_followed_row_update(&self->attention, ms_workspace_view(self->workspace));
  g_clear_handle_id(&self->follow_timer, g_source_remove);
  self->follow_timer = g_timeout_add_once(wait, follow, self);
}

static void follow_soon(MsDriver *self) {
  if (!self->follow_idle && self->mapped->len > 0)
    self->follow_idle = g_idle_add_once(follow_unless_typing, self);
}

/* Another key may be meant for the fight, so it must find the right one. */
static gboolean on_key(MsDriver *self, guint keyval) {
  if (self->follow_timer && keyval != self->last_keyval)
    follow(self);
  self->last_keyval = keyval;
  self->last_key = g_get_monotonic_time();
  return GDK_EVENT_PROPAGATE;
}

static void on_map(MsDriver *self, GtkWidget *widget) {
  g_ptr_array_add(self->mapped, widget);
  if (!self->keys) {
    self->keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(self->keys, GTK_PHASE_CAPTURE);
    g_signal_connect_object(self->keys, "key-pressed", G_CALLBACK(on_key), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(widget)), self->keys);
  }
  self->last_key = 0; /* what a key brings on screen must not show an old fight first */
  follow_soon(self);
}

static void on_unmap(MsDriver *self, GtkWidget *widget) {
  if (self->tick && self->mapped->pdata[0] == widget) {
    gtk_widget_remove_tick_callback(widget, self->tick);
    self->tick = 0;
  }
  g_ptr_array_remove(self->mapped, widget);
  wake(self);
  if (self->mapped->len > 0)
    return;
  g_clear_handle_id(&self->follow_idle, g_source_remove);
  g_clear_handle_id(&self->follow_timer, g_source_remove);
  GtkEventController *keys = g_steal_pointer(&self->keys);
  gtk_widget_remove_controller(gtk_event_controller_get_widget(keys), keys);
}

static void call_on(MsDriver *self, gpointer source, const char *signal, GCallback callback) {
  g_signal_connect_object(source, signal, callback, self, G_CONNECT_SWAPPED);
}

static MsDriver *driver_of(MsWorkspace *workspace) {
  MsDriver *self = g_object_get_data(G_OBJECT(workspace), "ms-driver");
  if (self)
    return self;
  self = g_object_new(MS_TYPE_DRIVER, NULL);
  self->workspace = workspace;
  self->playback = ms_playback_new(ms_workspace_document(workspace));
  g_object_set_data_full(G_OBJECT(workspace), "ms-driver", self, g_object_unref);
  call_on(self, workspace, "moved", G_CALLBACK(follow_soon));
  call_on(self, ms_workspace_document(workspace), "changed", G_CALLBACK(follow_soon));
  call_on(self, self->playback, "loaded", G_CALLBACK(wake));
  call_on(self, self->playback, "asked", G_CALLBACK(wake));
  call_on(self, self->playback, "changed", G_CALLBACK(wake));
  return self;
}

MsPlayback *ms_driver_attach(MsWorkspace *workspace, GtkWidget *widget) {
  MsDriver *self = driver_of(workspace);
  call_on(self, widget, "map", G_CALLBACK(on_map));
  call_on(self, widget, "unmap", G_CALLBACK(on_unmap));
  return self->playback;
}
