#include "ui/sim/playback-controls.h"

#include "ui/widgets/menus.h"
#include "ui/widgets/popups.h"

#include <glib/gi18n.h>
#include <math.h>

static const double speeds[] = {0.1, 0.25, 0.5, 1, 2, 4, 8};

struct _MsPlaybackControls {
  GtkBox parent_instance;
  MsPlayback *playback;
  GtkAdjustment *time;
  GtkButton *play;
  GtkMenuButton *speed, *fight;
  GtkLabel *speed_label, *fight_label;
  GtkSpinButton *number, *seed;
  GtkToggleButton *steer;
  GtkWidget *slider, *add, *step, *step_back, *step_round;
  bool filling; /* the spin buttons, which is no request of the designer's */
};

G_DEFINE_FINAL_TYPE(MsPlaybackControls, ms_playback_controls, GTK_TYPE_BOX)

static char *dup_speed_text(double speed) {
  return g_strdup_printf("%g×", speed);
}

static void show_time(MsPlaybackControls *self) {
  const MsScene *scene = ms_playback_scene(self->playback);
  double length = scene ? MAX(ms_recording_length(scene->recording), 1) : 1;
  double tick = scene ? scene->tick : 0;
  gtk_adjustment_set_upper(self->time, length);
  /* Moving the slider costs a layout, which less than a pixel does not earn. */
  double pixels = fabs(tick - gtk_adjustment_get_value(self->time)) / length *
                  gtk_widget_get_width(self->slider);
  if (pixels >= 1 || ms_playback_is_paused(self->playback))
    gtk_adjustment_set_value(self->time, tick);
}

static void name_button(GtkWidget *button, const char *label) {
  ms_widget_set_tooltip(button, label);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

static void show_steps(MsPlaybackControls *self, bool turns) {
  name_button(self->step, turns ? _("Next Action") : _("Step One Tick"));
  if (turns)
    gtk_widget_add_css_class(GTK_WIDGET(self), "turns");
  else
    gtk_widget_remove_css_class(GTK_WIDGET(self), "turns");
  gtk_widget_set_visible(self->step_back, turns);
  gtk_widget_set_visible(self->step_round, turns);
  gtk_adjustment_set_page_increment(self->time, turns ? 5 : MS_TICKS_PER_SECOND);
}

static void show_controls(MsPlaybackControls *self) {
  bool paused = ms_playback_is_paused(self->playback);
  bool preview = ms_subject_is_preview(ms_playback_subject(self->playback));
  const MsScene *scene = ms_playback_scene(self->playback);
  bool turns = scene && ms_scene_has_turns(scene);
  gtk_button_set_icon_name(self->play, paused ? "media-playback-start-symbolic"
                                              : "media-playback-pause-symbolic");
  name_button(GTK_WIDGET(self->play), paused ? _("Play") : _("Pause"));
  show_steps(self, turns);
  g_autofree char *speed = dup_speed_text(ms_playback_speed(self->playback));
  gtk_label_set_text(self->speed_label, speed);
  g_autofree char *fight =
      g_strdup_printf("#%" G_GUINT64_FORMAT, ms_playback_number(self->playback));
  gtk_label_set_text(self->fight_label, fight);
  gtk_toggle_button_set_active(self->steer, ms_playback_is_steered(self->playback));
  gtk_widget_set_visible(GTK_WIDGET(self->steer), !preview);
  gtk_widget_set_visible(self->add, !preview && !turns);
  gtk_widget_set_sensitive(GTK_WIDGET(self), scene != NULL);
  show_time(self);
}

static gboolean on_slid(MsPlaybackControls *self, GtkScrollType scroll, double tick) {
  ms_playback_seek(self->playback,
                   (int)round(CLAMP(tick, 0, gtk_adjustment_get_upper(self->time))));
  return GDK_EVENT_STOP;
}

static void on_luck_shown(MsPlaybackControls *self) {
  self->filling = true;
  gtk_spin_button_set_value(self->number, (double)ms_playback_number(self->playback));
  gtk_spin_button_set_value(self->seed, (double)ms_playback_seed(self->playback));
  self->filling = false;
}

static void on_number_typed(MsPlaybackControls *self) {
  if (!self->filling)
    ms_playback_show_fight(self->playback, (guint64)gtk_spin_button_get_value(self->number));
}

static void on_seed_typed(MsPlaybackControls *self) {
  if (!self->filling)
    ms_playback_set_seed(self->playback, (guint64)gtk_spin_button_get_value(self->seed));
}

static void on_steer_toggled(MsPlaybackControls *self) {
  ms_playback_set_steered(self->playback, gtk_toggle_button_get_active(self->steer));
}

static void restart(GtkWidget *widget, const char *name, GVariant *parameter) {
  ms_playback_restart(MS_PLAYBACK_CONTROLS(widget)->playback);
}

static void play(GtkWidget *widget, const char *name, GVariant *parameter) {
  MsPlayback *playback = MS_PLAYBACK_CONTROLS(widget)->playback;
  ms_playback_set_paused(playback, !ms_playback_is_paused(playback));
}

static void step(GtkWidget *widget, const char *name, GVariant *parameter) {
  ms_playback_step(MS_PLAYBACK_CONTROLS(widget)->playback,
                   g_str_equal(name, "playback.step-round") ? MS_STRIDE_LONG : MS_STRIDE_SHORT,
                   !g_str_equal(name, "playback.step-back"));
}

static void next(GtkWidget *widget, const char *name, GVariant *parameter) {
  ms_playback_next_fight(MS_PLAYBACK_CONTROLS(widget)->playback);
}

static void on_speed_chosen(MsPlaybackControls *self, GVariant *speed, GSimpleAction *action) {
  g_simple_action_set_state(action, speed);
  ms_playback_set_speed(self->playback, g_variant_get_double(speed));
}

static void add_speed_menu(MsPlaybackControls *self) {
  g_autoptr(GSimpleAction) action =
      g_simple_action_new_stateful("set", G_VARIANT_TYPE_DOUBLE, g_variant_new_double(1));
  g_signal_connect_swapped(action, "change-state", G_CALLBACK(on_speed_chosen), self);
  g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
  g_action_map_add_action(G_ACTION_MAP(group), G_ACTION(action));
  gtk_widget_insert_action_group(GTK_WIDGET(self), "speed", G_ACTION_GROUP(group));

  g_autoptr(GMenu) menu = g_menu_new();
  for (guint i = 0; i < G_N_ELEMENTS(speeds); i++) {
    g_autofree char *label = dup_speed_text(speeds[i]);
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, "speed.set", "d", speeds[i]);
    g_menu_append_item(menu, item);
  }
  gtk_menu_button_set_menu_model(self->speed, G_MENU_MODEL(menu));
}

static void ms_playback_controls_finalize(GObject *object) {
  g_object_unref(MS_PLAYBACK_CONTROLS(object)->playback);
  G_OBJECT_CLASS(ms_playback_controls_parent_class)->finalize(object);
}

static void ms_playback_controls_class_init(MsPlaybackControlsClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_playback_controls_finalize;
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/sim/playback-controls.ui");
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, time);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, slider);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, play);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, speed);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, fight);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, speed_label);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, fight_label);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, number);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, seed);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, add);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, step);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, step_back);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, step_round);
  gtk_widget_class_bind_template_child(widget_class, MsPlaybackControls, steer);
  gtk_widget_class_bind_template_callback(widget_class, on_slid);
  gtk_widget_class_bind_template_callback(widget_class, on_luck_shown);
  gtk_widget_class_bind_template_callback(widget_class, on_number_typed);
  gtk_widget_class_bind_template_callback(widget_class, on_seed_typed);
  gtk_widget_class_bind_template_callback(widget_class, on_steer_toggled);
  gtk_widget_class_install_action(widget_class, "playback.restart", NULL, restart);
  gtk_widget_class_install_action(widget_class, "playback.play", NULL, play);
  gtk_widget_class_install_action(widget_class, "playback.step", NULL, step);
  gtk_widget_class_install_action(widget_class, "playback.step-back", NULL, step);
  gtk_widget_class_install_action(widget_class, "playback.step-round", NULL, step);
  gtk_widget_class_install_action(widget_class, "playback.next", NULL, next);
}

static void ms_playback_controls_init(MsPlaybackControls *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  add_speed_menu(self);
  ms_popover_return_focus(gtk_menu_button_get_popover(self->speed));
  ms_popover_return_focus(gtk_menu_button_get_popover(self->fight));
}

GtkWidget *ms_playback_controls_new(MsPlayback *playback) {
  MsPlaybackControls *self = g_object_new(MS_TYPE_PLAYBACK_CONTROLS, NULL);
  self->playback = g_object_ref(playback);
  g_signal_connect_object(playback, "loaded", G_CALLBACK(show_controls), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playback, "changed", G_CALLBACK(show_controls), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playback, "moved", G_CALLBACK(show_time), self, G_CONNECT_SWAPPED);
  show_controls(self);
  return GTK_WIDGET(self);
}
