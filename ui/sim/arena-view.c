#include "ui/sim/arena-view.h"

#include "ui/sim/arena-keys.h"
#include "ui/sim/paint.h"
#include "watch/scene-words.h"

#include <adwaita.h>
#include <glib/gi18n.h>

enum { MIN_WIDTH = 200, MIN_HEIGHT = 140, ROOMY_WIDTH = 410, CLICK_SLACK = 8 };

struct _MsArenaView {
  GtkWidget parent_instance;
  MsPlayback *playback;
  MsCanvas *canvas;
  MsCamera camera;
  MsBounds preview_bounds;
  MsSubject subject; /* and fight, that the camera and the selection belong to */
  guint64 number;
  gint64 last_frame;
  guint settling;
  MsUnitId selected;
  MsNameMemory names;
  int first_tick; /* of the fight of a run that the camera is on */
  bool was_over;
};

G_DEFINE_FINAL_TYPE(MsArenaView, ms_arena_view, GTK_TYPE_WIDGET)

enum { PICKED, POINTED, N_SIGNALS };
static guint signals[N_SIGNALS];

static bool is_preview(MsArenaView *self) {
  return ms_subject_is_preview(ms_playback_subject(self->playback));
}

static gboolean on_settling(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  MS_ARENA_VIEW(widget)->settling = 0;
  gtk_widget_queue_draw(widget);
  return G_SOURCE_REMOVE;
}

static void move_camera(MsArenaView *self, const MsScene *scene) {
  GtkWidget *widget = GTK_WIDGET(self);
  MsCamera goal = ms_camera_fit(is_preview(self) ? self->preview_bounds : ms_scene_bounds(scene),
                                ms_snapshot_arena(scene->snapshot)->side_view,
                                gtk_widget_get_width(widget), gtk_widget_get_height(widget));
  if (scene->progress.first_tick != self->first_tick)
    self->camera.width = 0;
  self->first_tick = scene->progress.first_tick;
  gint64 now = g_get_monotonic_time();
  double seconds = MIN((double)(now - self->last_frame) / G_USEC_PER_SEC, 0.1);
  self->last_frame = now;
  bool paused = ms_playback_is_paused(self->playback);
  double pace = paused ? 3 : MAX(1, ms_playback_speed(self->playback));
  if (ms_camera_follow(&self->camera, &goal, seconds * pace) && paused && !self->settling)
    self->settling = gtk_widget_add_tick_callback(widget, on_settling, NULL, NULL);
  ms_camera_hold(&self->camera, scene);
}

static const char *note_of(MsArenaView *self, const MsScene *scene) {
  bool roomy = self->camera.width >= ROOMY_WIDTH;
  if (ms_playback_is_steered(self->playback))
    return gtk_widget_has_focus(GTK_WIDGET(self))
               ? ms_steering_help(roomy && ms_scene_has_party(scene))
               : _("Click here to take the controls");
  return ms_playback_is_altered(self->playback) ? _("The report leaves out what you did here")
                                                : NULL;
}

static void ms_arena_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  MsArenaView *self = MS_ARENA_VIEW(widget);
  const MsScene *scene = ms_playback_scene(self->playback);
  if (!scene)
    return;
  if (ms_scene_has_turns(scene))
    self->camera =
        (MsCamera){{0, 0}, 1, gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
  else
    move_camera(self, scene);
  g_autoptr(GHashTable) pictures = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  MsPaint paint = {
      .widget = widget,
      .document = ms_playback_document(self->playback),
      .pictures = pictures,
      .still = !adw_get_enable_animations(widget),
      .canvas = self->canvas,
      .cr = ms_canvas_begin(self->canvas),
      .theme = ms_theme_get(),
      .scene = scene,
      .camera = &self->camera,
      .selected = self->selected,
      .member = ms_playback_member(self->playback),
      .steered = ms_playback_is_steered(self->playback),
      .preview = is_preview(self),
  };
  if (ms_scene_has_turns(scene)) {
    g_autoptr(MsBoard) board = ms_board_new(scene, ms_playback_age(self->playback));
    ms_paint_board(&paint, board, ms_playback_menu(self->playback));
  } else {
    g_autoptr(MsMotions) motions = ms_motions_new(scene, ms_playback_age(self->playback));
    paint.motions = motions;
    ms_paint_ground(&paint);
    ms_paint_auras(&paint);
    ms_paint_areas(&paint);
    ms_paint_units(&paint);
    ms_paint_shots(&paint);
    ms_paint_words(&paint, &self->names, ms_paint_status(&paint, note_of(self, scene)));
  }
  ms_canvas_end(self->canvas, snapshot);
}

/* A screen reader is told who fights and how it ends, and nothing in between. */
static void describe(MsArenaView *self, const MsScene *scene) {
  self->was_over = ms_scene_is_over(scene);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < MIN(scene->units->len, 8); i++) {
    const MsUnitView *unit = &g_array_index(scene->units, MsUnitView, i);
    char hp[MS_NUMBER_TEXT_SIZE];
    g_string_append_printf(text, _("%s has %s hp. "), ms_identity_title(unit->origin),
                           ms_points_text(unit->max_hp, hp));
  }
  g_autofree char *result = ms_scene_dup_result(scene);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 result ? result : g_strchomp(text->str), -1);
}

static void on_moved(MsArenaView *self) {
  const MsScene *scene = ms_playback_scene(self->playback);
  if (!is_preview(self) && ms_scene_is_over(scene) != self->was_over)
    describe(self, scene);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_loaded(MsArenaView *self) {
  const MsScene *scene = ms_playback_scene(self->playback);
  const MsSubject *subject = ms_playback_subject(self->playback);
  guint64 number = ms_playback_number(self->playback);
  if (!ms_subject_same(subject, &self->subject) || number != self->number)
    self->selected = MS_NO_UNIT;
  if (!scene || scene->tick == 0)
    self->camera.width = 0; /* so that it cuts rather than glides */
  self->names = (MsNameMemory){0};
  self->subject = *subject;
  self->number = number;
  if (scene && is_preview(self))
    self->preview_bounds =
        ms_snapshot_bounds(scene->snapshot, ms_playback_seed(self->playback), number);
  if (scene)
    describe(self, scene);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static GArray *dup_seats(MsArenaView *self, const MsBoard *board) {
  return ms_board_dup_seats(board, ms_board_field(self->camera.width, self->camera.height));
}

static MsUnitId unit_at(MsArenaView *self, const MsScene *scene, MsPoint pixel) {
  if (ms_scene_has_turns(scene)) {
    g_autoptr(MsBoard) board = ms_board_new(scene, ms_playback_age(self->playback));
    g_autoptr(GArray) seats = dup_seats(self, board);
    return ms_board_unit_at(board, seats, pixel);
  }
  const MsUnitView *unit =
      ms_scene_unit_at(scene, ms_arena_view_locate(self, pixel), CLICK_SLACK / self->camera.scale);
  return unit ? unit->id : MS_NO_UNIT;
}

static MsPoint pixel_of(MsArenaView *self, const MsScene *scene, const MsUnitView *unit) {
  if (!ms_scene_has_turns(scene))
    return ms_camera_to_pixels(&self->camera, unit->at);
  g_autoptr(MsBoard) board = ms_board_new(scene, INFINITY);
  g_autoptr(GArray) seats = dup_seats(self, board);
  const MsBoardFigure *figure = ms_board_figure(board, unit->id);
  return figure
             ? g_array_index(seats, MsSeat, figure - (const MsBoardFigure *)board->figures->data).at
             : (MsPoint){0, 0};
}

static void select_unit(MsArenaView *self, MsUnitId unit, MsPoint pixel) {
  self->selected = unit;
  ms_playback_set_member(self->playback, unit);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  g_signal_emit(self, signals[PICKED], 0, pixel.x, pixel.y);
}

static void on_pressed(MsArenaView *self, int n_press, double x, double y, GtkGesture *gesture) {
  const MsScene *scene = ms_playback_scene(self->playback);
  if (!scene || self->camera.width == 0)
    return;
  if (gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) == GDK_BUTTON_SECONDARY) {
    g_signal_emit(self, signals[POINTED], 0, x, y);
    return;
  }
  gtk_widget_grab_focus(GTK_WIDGET(self));
  MsUnitId unit = unit_at(self, scene, (MsPoint){x, y});
  const MsCommandMenu *menu = ms_playback_menu(self->playback);
  if (menu && menu->aimed) {
    ms_playback_pick(self->playback, ms_command_menu_line_of(menu, unit));
  } else if (ms_playback_is_steered(self->playback) && !ms_scene_has_turns(scene)) {
    ms_playback_set_member(self->playback, unit);
    ms_playback_set_paused(self->playback, false);
  } else {
    select_unit(self, unit, (MsPoint){x, y});
  }
}

/* Each press of the key picks the next unit, for those who use no pointer. */
static gboolean pick_next(GtkWidget *widget, GVariant *arguments, gpointer data) {
  MsArenaView *self = MS_ARENA_VIEW(widget);
  const MsScene *scene = ms_playback_scene(self->playback);
  if (!scene || ms_playback_is_steered(self->playback))
    return FALSE;
  const MsUnitView *first = &g_array_index(scene->units, MsUnitView, 0);
  const MsUnitView *unit = ms_scene_unit(scene, self->selected);
  unit = unit ? first + (unit - first + 1) % scene->units->len : first;
  select_unit(self, unit->id, pixel_of(self, scene, unit));
  return TRUE;
}

static void ms_arena_view_finalize(GObject *object) {
  MsArenaView *self = MS_ARENA_VIEW(object);
  ms_canvas_free(self->canvas);
  g_object_unref(self->playback);
  G_OBJECT_CLASS(ms_arena_view_parent_class)->finalize(object);
}

static void ms_arena_view_class_init(MsArenaViewClass *class) {
  static const char *const names[N_SIGNALS] = {"picked", "pointed"};
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_arena_view_finalize;
  widget_class->snapshot = ms_arena_view_snapshot;
  gtk_widget_class_set_css_name(widget_class, "arena");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Return, 0, pick_next, NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_f, 0, "sim.expanded", NULL);
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], MS_TYPE_ARENA_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void ms_arena_view_init(MsArenaView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  self->canvas = ms_canvas_new(widget);
  self->selected = MS_NO_UNIT;
  gtk_widget_set_focusable(widget, TRUE);
  gtk_widget_set_size_request(widget, MIN_WIDTH, MIN_HEIGHT);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Arena"),
                                 -1);
  ms_theme_watch(widget);

  GtkGesture *click = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
  g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
  g_signal_connect(self, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
}

GtkWidget *ms_arena_view_new(MsPlayback *playback) {
  MsArenaView *self = g_object_new(MS_TYPE_ARENA_VIEW, NULL);
  self->playback = g_object_ref(playback);
  g_signal_connect_object(playback, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playback, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playback, "changed", G_CALLBACK(gtk_widget_queue_draw), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(playback, "asked", G_CALLBACK(gtk_widget_queue_draw), self,
                          G_CONNECT_SWAPPED);
  ms_steering_attach(GTK_WIDGET(self), playback);
  return GTK_WIDGET(self);
}

MsUnitId ms_arena_view_selected(MsArenaView *self) {
  return self->selected;
}

MsPoint ms_arena_view_locate(MsArenaView *self, MsPoint pixel) {
  return ms_camera_to_arena(&self->camera, pixel);
}
