#include "ui/widgets/dialogs.h"

#include "ui/widgets/typing-watch.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* Whom to call back once a dialog closes. */
typedef struct {
  GtkWidget *owner; /* weak, like the window */
  GtkWindow *window;
  GtkWindow *waiting; /* the message dialog, until its turn comes */
  bool asked_for;
  gint64 typed_at; /* when text last went astray into the dialog */
  MsChosenFunc chosen;
  MsAnsweredFunc answered;
  gpointer data;
  GDestroyNotify destroy;
} Call;

/* The calls of a window's dialogs that are open or waiting, oldest first. */
static GQueue *calls_of(GtkWindow *window) {
  GQueue *calls = g_object_get_data(G_OBJECT(window), "ms-dialogs");
  if (!calls) {
    calls = g_queue_new();
    g_object_set_data_full(G_OBJECT(window), "ms-dialogs", calls, (GDestroyNotify)g_queue_free);
  }
  return calls;
}

bool ms_dialog_is_open(GtkWidget *widget) {
  GtkRoot *root = gtk_widget_get_root(widget);
  return root && !g_queue_is_empty(calls_of(GTK_WINDOW(root)));
}

/* Message dialogs take turns, or one would cover another. One that the designer did not ask for
 * also waits for a pause in typing. */
static void present_next(GtkWindow *window) {
  Call *next = NULL;
  for (GList *item = calls_of(window)->head; item; item = item->next) {
    Call *call = item->data;
    if (!call->waiting)
      return;
    if (!next || (call->asked_for && !next->asked_for))
      next = call;
  }
  if (next && !next->asked_for && ms_typing_is_under_way(window))
    ms_typing_wait(window, present_next);
  else if (next)
    gtk_window_present(g_steal_pointer(&next->waiting));
}

static Call *call_new(GtkWidget *owner) {
  Call *call = g_new0(Call, 1);
  g_set_weak_pointer(&call->owner, owner);
  g_set_weak_pointer(&call->window, GTK_WINDOW(gtk_widget_get_root(owner)));
  if (call->window)
    g_queue_push_tail(calls_of(call->window), call);
  return call;
}

/* Returns whether anyone is left to call. */
static bool call_close(Call *call) {
  if (call->window)
    g_queue_remove(calls_of(call->window), call);
  return call->owner && gtk_widget_get_root(call->owner);
}

static void call_free(Call *call) {
  call_close(call);
  g_clear_weak_pointer(&call->window);
  g_clear_weak_pointer(&call->owner);
  if (call->destroy)
    call->destroy(call->data);
  g_free(call);
}

/* Takes the files, which are NULL after Cancel, and frees the call. */
static void deliver_files(Call *call, GListModel *files) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  guint n_files = files ? g_list_model_get_n_items(files) : 0;
  for (guint i = 0; i < n_files; i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);
    if (g_file_peek_path(file))
      g_strv_builder_add(builder, g_file_peek_path(file));
  }
  g_auto(GStrv) paths = g_strv_builder_end(builder);
  ms_typing_end_run();
  if (call_close(call) && n_files > 0) {
    if (paths[0])
      call->chosen(call->owner, (const char *const *)paths);
    else
      ms_dialog_tell(call->owner, _("That Place Cannot Be Used"),
                     _("Choose a file on this computer or on a mounted drive."));
  }
  if (call->window)
    present_next(call->window);
  g_clear_object(&files);
  call_free(call);
}

/* GTK 4.10 and libadwaita 1.5 replace these dialogs, but keep them for all of their major version.
 */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static void add_filters(GtkFileChooser *files, const MsChooser *chooser) {
  g_autoptr(GtkFileFilter) some = gtk_file_filter_new();
  gtk_file_filter_set_name(some, chooser->filter_name);
  g_auto(GStrv) suffixes = g_strsplit(chooser->suffixes, ";", -1);
  for (char **suffix = suffixes; *suffix; suffix++)
    gtk_file_filter_add_suffix(some, *suffix);
  gtk_file_chooser_add_filter(files, some);
  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
  gtk_file_filter_set_name(all, _("All files"));
  gtk_file_filter_add_pattern(all, "*");
  gtk_file_chooser_add_filter(files, all);
}

static void on_chooser_response(GtkNativeDialog *dialog, int response, Call *call) {
  GListModel *files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog)) : NULL;
  gtk_native_dialog_destroy(dialog);
  g_object_unref(dialog);
  deliver_files(call, files);
}

void ms_dialog_choose(GtkWidget *owner, const MsChooser *chooser, MsChosenFunc chosen) {
  static const GtkFileChooserAction ACTIONS[] = {[MS_CHOOSE_FILE] = GTK_FILE_CHOOSER_ACTION_OPEN,
                                                 [MS_CHOOSE_FILES] = GTK_FILE_CHOOSER_ACTION_OPEN,
                                                 [MS_CHOOSE_FOLDER] =
                                                     GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                 [MS_CHOOSE_SAVE] = GTK_FILE_CHOOSER_ACTION_SAVE};
  Call *call = call_new(owner);
  call->chosen = chosen;
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
      chooser->title, call->window, ACTIONS[chooser->action], chooser->accept, NULL);
  GtkFileChooser *files = GTK_FILE_CHOOSER(dialog);
  gtk_file_chooser_set_select_multiple(files, chooser->action == MS_CHOOSE_FILES);
  if (chooser->suffixes)
    add_filters(files, chooser);
  if (chooser->folder && g_file_test(chooser->folder, G_FILE_TEST_IS_DIR)) {
    g_autoptr(GFile) folder = g_file_new_for_path(chooser->folder);
    gtk_file_chooser_set_current_folder(files, folder, NULL);
  }
  if (chooser->name && chooser->action == MS_CHOOSE_SAVE)
    gtk_file_chooser_set_current_name(files, chooser->name);
  g_signal_connect(dialog, "response", G_CALLBACK(on_chooser_response), call);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

static void on_answer(AdwMessageDialog *dialog, const char *response, Call *call) {
  g_signal_handlers_disconnect_by_data(dialog, call);
  ms_typing_end_run();
  if (call_close(call) && call->answered)
    call->answered(call->owner, (guint)g_ascii_digit_value(response[0]), call->data);
  if (call->window)
    present_next(call->window);
}

/* The designer may begin to type just as the dialog opens. The Enter or space that belongs to that
 * text is no answer. */
static gboolean swallow_typing(Call *call, guint keyval, guint keycode, GdkModifierType state) {
  gint64 now = g_get_monotonic_time();
  if ((state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) || keyval == GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;
  if (!g_unichar_isgraph(gdk_keyval_to_unicode(keyval)) &&
      now - call->typed_at > MS_TYPING_PAUSE_MS * G_TIME_SPAN_MILLISECOND / 2)
    return GDK_EVENT_PROPAGATE;
  call->typed_at = now;
  return GDK_EVENT_STOP;
}

static void guard_against_typing(GtkWidget *dialog, Call *call) {
  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(swallow_typing), call);
  gtk_widget_add_controller(dialog, keys);
}

void ms_dialog_ask(GtkWidget *owner, const MsQuestion *question, MsAnsweredFunc answered,
                   gpointer data, GDestroyNotify destroy) {
  static const AdwResponseAppearance LOOKS[] = {[MS_ANSWER_PLAIN] = ADW_RESPONSE_DEFAULT,
                                                [MS_ANSWER_SUGGESTED] = ADW_RESPONSE_SUGGESTED,
                                                [MS_ANSWER_DESTRUCTIVE] = ADW_RESPONSE_DESTRUCTIVE};
  Call *call = call_new(owner);
  call->answered = answered;
  call->data = data;
  call->destroy = destroy;
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(call->window, question->heading, question->body));
  for (guint i = 0; i < MS_MAX_ANSWERS && question->answers[i].label; i++) {
    const MsAnswer *answer = &question->answers[i];
    const char id[] = {(char)('0' + i), '\0'};
    adw_message_dialog_add_response(dialog, id, answer->label);
    adw_message_dialog_set_response_appearance(dialog, id, LOOKS[answer->style]);
    if (i == 0 || answer->style == MS_ANSWER_SUGGESTED)
      adw_message_dialog_set_default_response(dialog, id);
  }
  adw_message_dialog_set_close_response(dialog, "0");
  adw_message_dialog_set_extra_child(dialog, question->extra);
  g_object_set_data_full(G_OBJECT(dialog), "ms-call", call, (GDestroyNotify)call_free);
  g_signal_connect(dialog, "response", G_CALLBACK(on_answer), call);
  call->waiting = GTK_WINDOW(dialog);
  call->asked_for = question->asked_for || ms_typing_is_handling_input();
  if (!call->asked_for && !question->extra)
    guard_against_typing(GTK_WIDGET(dialog), call);
  if (call->window)
    present_next(call->window);
  else
    gtk_window_present(g_steal_pointer(&call->waiting));
}

G_GNUC_END_IGNORE_DEPRECATIONS

void ms_dialog_tell(GtkWidget *owner, const char *heading, const char *body) {
  ms_dialog_ask(owner, &(MsQuestion){heading, body, {{_("_Close")}}}, NULL, NULL, NULL);
}

void ms_dialog_grow_with(GtkWindow *dialog, GtkWidget *parent) {
  enum { MARGIN = 120, MOST_WIDTH = 1360 };
  int width, height;
  gtk_window_get_default_size(dialog, &width, &height);
  gtk_window_set_default_size(
      dialog, MAX(width, MIN(gtk_widget_get_width(parent) - 2 * MARGIN, MOST_WIDTH)),
      MAX(height, gtk_widget_get_height(parent) - MARGIN));
}
