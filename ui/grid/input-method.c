#include "ui/grid/input-method.h"

/* Kept with each text field. */
typedef struct {
  GtkEventControllerKey *keys; /* the field's own */
  GtkIMContext *context;
  char *preedit;
  bool finishing;
} Guard;

guint ms_plain_keyval(guint keyval) {
  if (keyval >= GDK_KEY_KP_Home && keyval <= GDK_KEY_KP_End)
    return keyval - GDK_KEY_KP_Home + GDK_KEY_Home;
  switch (keyval) {
  case GDK_KEY_KP_Enter:
  case GDK_KEY_ISO_Enter:
    return GDK_KEY_Return;
  case GDK_KEY_KP_Tab:
  case GDK_KEY_ISO_Left_Tab:
    return GDK_KEY_Tab;
  case GDK_KEY_KP_Delete:
    return GDK_KEY_Delete;
  default:
    return gdk_keyval_to_lower(keyval);
  }
}

static bool is_command_key(guint key, GdkModifierType modifiers) {
  return (key >= GDK_KEY_Home && key <= GDK_KEY_End) || key == GDK_KEY_BackSpace ||
         key == GDK_KEY_Delete || key == GDK_KEY_Insert || key == GDK_KEY_Return ||
         key == GDK_KEY_Tab || key == GDK_KEY_Escape ||
         (key >= GDK_KEY_F1 && key <= GDK_KEY_F12 && key != GDK_KEY_F9) ||
         ((modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) && key > GDK_KEY_space && key < 0x100);
}

static void free_guard(gpointer data) {
  Guard *guard = data;

  g_free(guard->preedit);
  g_free(guard);
}

static void preedit_changed(Guard *guard, const char *preedit) {
  g_free(guard->preedit);
  guard->preedit = g_strdup(preedit);
}

static gboolean key_pressed(GtkWidget *widget, guint keyval, guint keycode, GdkModifierType state) {
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));

  if (GTK_IS_TEXT(focus))
    ms_text_route_key(GTK_TEXT(focus), keyval, state);
  return FALSE;
}

static void capture_keys(GtkWidget *widget) {
  GtkEventController *keys = gtk_event_controller_key_new();

  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(key_pressed), widget);
  gtk_widget_add_controller(widget, keys);
}

static void find_context(Guard *guard, GtkText *text) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(text));

  for (guint i = 0; i < g_list_model_get_n_items(controllers) && !guard->context; i++) {
    g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_KEY(controller)) {
      guard->keys = GTK_EVENT_CONTROLLER_KEY(controller);
      guard->context = gtk_event_controller_key_get_im_context(guard->keys);
    }
  }
}

static Guard *get_guard(GtkText *text) {
  Guard *guard = g_object_get_data(G_OBJECT(text), "ms-guard");

  if (!guard) {
    guard = g_new0(Guard, 1);
    g_object_set_data_full(G_OBJECT(text), "ms-guard", guard, free_guard);
    find_context(guard, text);
    g_signal_connect_swapped(text, "preedit-changed", G_CALLBACK(preedit_changed), guard);
    /* The keys of a popover do not pass through its window. */
    capture_keys(GTK_WIDGET(text));
  }
  return guard;
}

const char *ms_text_preedit(GtkText *text) {
  return get_guard(text)->preedit ? get_guard(text)->preedit : "";
}

/* Resetting the input method would drop the syllable or leak it into the next cell. Losing the
 * focus is the one thing that makes every one of them commit it. */
void ms_text_finish_syllable(GtkText *text) {
  Guard *guard = get_guard(text);

  if (!*ms_text_preedit(text) || guard->finishing || !gtk_widget_is_focus(GTK_WIDGET(text)))
    return;
  guard->finishing = true;
  gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(text)), NULL);
  gtk_text_grab_focus_without_selecting(text);
  guard->finishing = false;
}

bool ms_text_is_finishing_syllable(GtkText *text) {
  return get_guard(text)->finishing;
}

static gboolean forbid_recursion(gpointer source) {
  if (g_main_depth() > 1)
    return G_SOURCE_CONTINUE;
  g_source_set_can_recurse(source, FALSE);
  return G_SOURCE_REMOVE;
}

/* ibus runs the main loop while it waits for its answer about a key, so the keys behind that one
 * overtake it whenever the window is busy. They wait their turn once the source of events may not
 * run within itself, which cannot be changed while it is running. */
static void keep_keys_in_order(GtkIMContext *context) {
  GSource *events = g_main_current_source();

  if (events && g_source_get_can_recurse(events) && GTK_IS_IM_MULTICONTEXT(context) &&
      g_strcmp0(gtk_im_multicontext_get_context_id(GTK_IM_MULTICONTEXT(context)), "ibus") == 0)
    g_timeout_add_full(G_PRIORITY_HIGH, 1, forbid_recursion, g_source_ref(events),
                       (GDestroyNotify)g_source_unref);
}

bool ms_text_route_key(GtkText *text, guint keyval, GdkModifierType modifiers) {
  Guard *guard = get_guard(text);
  const char *preedit = ms_text_preedit(text);
  guint key = ms_plain_keyval(keyval);
  /* Japanese and Chinese are chosen from a list with Enter and the arrows. Hangul is not. */
  bool hangul = g_unichar_get_script(g_utf8_get_char(preedit)) == G_UNICODE_SCRIPT_HANGUL;
  bool needed =
      !is_command_key(key, modifiers) || (*preedit && (!hangul || key == GDK_KEY_BackSpace));
  GtkIMContext *wanted = needed ? guard->context : NULL;

  keep_keys_in_order(guard->context);
  if (!needed)
    ms_text_finish_syllable(text);
  if (guard->keys && gtk_event_controller_key_get_im_context(guard->keys) != wanted)
    gtk_event_controller_key_set_im_context(guard->keys, wanted);
  return needed;
}

static void focus_moved(GtkRoot *window) {
  if (GTK_IS_TEXT(gtk_root_get_focus(window)))
    keep_keys_in_order(get_guard(GTK_TEXT(gtk_root_get_focus(window)))->context);
}

static void windows_changed(GListModel *windows, guint position, guint n_removed, guint n_added) {
  for (guint i = position; i < position + n_added; i++) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
    capture_keys(window);
    g_signal_connect(window, "notify::focus-widget", G_CALLBACK(focus_moved), NULL);
    g_signal_connect(window, "notify::is-active", G_CALLBACK(focus_moved), NULL);
  }
}

void ms_input_method_guard_windows(void) {
  static bool guarding;
  GListModel *windows = gtk_window_get_toplevels();

  if (guarding)
    return;
  guarding = true;
  windows_changed(windows, 0, 0, g_list_model_get_n_items(windows));
  g_signal_connect(windows, "items-changed", G_CALLBACK(windows_changed), NULL);
}
