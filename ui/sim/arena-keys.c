#include "ui/sim/arena-keys.h"

#include <glib/gi18n.h>
#include <math.h>

typedef enum { LEFT, RIGHT, UP, DOWN, ATTACK, CAST, PARRY, JUMP, N_BUTTONS } Button;

/* One set for the arrows and the left hand, and one for WASD and the right hand. */
static const guint button_keys[N_BUTTONS][2] = {
    [LEFT] = {GDK_KEY_Left, GDK_KEY_a}, [RIGHT] = {GDK_KEY_Right, GDK_KEY_d},
    [UP] = {GDK_KEY_Up, GDK_KEY_w},     [DOWN] = {GDK_KEY_Down, GDK_KEY_s},
    [ATTACK] = {GDK_KEY_z, GDK_KEY_j},  [CAST] = {GDK_KEY_x, GDK_KEY_k},
    [PARRY] = {GDK_KEY_c, GDK_KEY_l},   [JUMP] = {GDK_KEY_space, GDK_KEY_space},
};

typedef struct {
  MsPlayback *playback;
  bool down[N_BUTTONS];
} Steering;

const char *ms_steering_help(bool party) {
  return party ? _("Arrows · Z attack · X cast · C parry · Space jump · 1–9 member")
               : _("Arrows · Z attack · X cast · C parry · Space jump");
}

static void send(const Steering *self) {
  const bool *down = self->down;
  MsControls controls = {
      .move = {down[RIGHT] - down[LEFT], down[UP] - down[DOWN]},
      .attack = down[ATTACK],
      .cast = down[CAST],
      .jump = down[JUMP],
      .parry = down[PARRY],
  };
  ms_playback_hold(self->playback, &controls);
}

static bool set_button(Steering *self, guint keyval, bool down) {
  for (int i = 0; i < N_BUTTONS; i++) {
    if (keyval == button_keys[i][0] || keyval == button_keys[i][1]) {
      self->down[i] = down;
      send(self);
      return true;
    }
  }
  return false;
}

static bool work_playback(MsPlayback *playback, guint keyval, GdkModifierType state) {
  const MsScene *scene = ms_playback_scene(playback);
  MsStride stride = state & GDK_SHIFT_MASK ? MS_STRIDE_LONG : MS_STRIDE_SHORT;
  if (!scene)
    return false;
  if (keyval == GDK_KEY_space)
    ms_playback_set_paused(playback, !ms_playback_is_paused(playback));
  else if (keyval == GDK_KEY_p && !ms_subject_is_preview(ms_playback_subject(playback)))
    ms_playback_set_steered(playback, true);
  else if (keyval == GDK_KEY_r)
    ms_playback_restart(playback);
  else if (keyval == GDK_KEY_n)
    ms_playback_next_fight(playback);
  else if (keyval == GDK_KEY_Left || keyval == GDK_KEY_Right)
    ms_playback_step(playback, stride, keyval == GDK_KEY_Right);
  else if (keyval == GDK_KEY_Page_Up || keyval == GDK_KEY_Page_Down)
    ms_playback_step(playback, MS_STRIDE_FIGHT, keyval == GDK_KEY_Page_Down);
  else if (keyval == GDK_KEY_Home || keyval == GDK_KEY_End)
    ms_playback_seek(playback, keyval == GDK_KEY_Home ? 0 : ms_recording_length(scene->recording));
  else
    return false;
  return true;
}

static bool is_in_turns(MsPlayback *playback) {
  const MsScene *scene = ms_playback_scene(playback);
  return scene && ms_scene_has_turns(scene);
}

/* From 0 for the key 1, or else -1. */
static int digit_of(guint keyval) {
  gunichar character = gdk_keyval_to_unicode(keyval);
  return character >= '1' && character <= '9' ? (int)(character - '1') : -1;
}

static bool work_menu(MsPlayback *playback, guint keyval) {
  const MsCommandMenu *menu = ms_playback_menu(playback);
  bool confirms = keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter || keyval == GDK_KEY_space;
  bool forwards = keyval == GDK_KEY_Right || keyval == GDK_KEY_Down;
  if (keyval == GDK_KEY_BackSpace)
    ms_playback_take_back(playback);
  else if (keyval == GDK_KEY_a)
    ms_playback_leave_choice(playback);
  else if (forwards || keyval == GDK_KEY_Left || keyval == GDK_KEY_Up)
    ms_playback_move_in_menu(playback, forwards);
  else if (!confirms && digit_of(keyval) < 0)
    return false;
  else if (menu)
    ms_playback_pick(playback, confirms ? menu->cursor : (guint)digit_of(keyval));
  else if (keyval == GDK_KEY_Return && ms_scene_is_over(ms_playback_scene(playback)) &&
           ms_playback_age(playback) == INFINITY)
    ms_playback_restart(playback);
  else
    ms_playback_hurry(playback);
  return true;
}

static gboolean on_pressed(Steering *self, guint keyval, guint keycode, GdkModifierType state) {
  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;
  keyval = gdk_keyval_to_lower(keyval);
  if (!ms_playback_is_steered(self->playback))
    return work_playback(self->playback, keyval, state);
  if (keyval == GDK_KEY_Escape)
    ms_playback_set_steered(self->playback, false);
  else if (is_in_turns(self->playback))
    return work_menu(self->playback, keyval);
  else if (keyval == GDK_KEY_Return)
    ms_playback_restart(self->playback);
  else if (digit_of(keyval) >= 0)
    ms_playback_set_member(self->playback, (MsUnitId)digit_of(keyval));
  else
    return set_button(self, keyval, true);
  return GDK_EVENT_STOP;
}

static void on_released(Steering *self, guint keyval) {
  set_button(self, gdk_keyval_to_lower(keyval), false);
}

/* The releases of the keys that are down will go elsewhere. */
static void on_focus_changed(Steering *self, GParamSpec *property, GtkWidget *widget) {
  memset(self->down, 0, sizeof self->down);
  send(self);
  if (ms_playback_is_steered(self->playback) && !is_in_turns(self->playback) &&
      !gtk_widget_has_focus(widget))
    ms_playback_set_paused(self->playback, true);
}

void ms_steering_attach(GtkWidget *widget, MsPlayback *playback) {
  Steering *self = g_new0(Steering, 1);
  self->playback = playback;
  g_object_set_data_full(G_OBJECT(widget), "ms-steering", self, g_free);
  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_pressed), self);
  g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_released), self);
  gtk_widget_add_controller(widget, keys);
  g_signal_connect_swapped(widget, "notify::has-focus", G_CALLBACK(on_focus_changed), self);
}
