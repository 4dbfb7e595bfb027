#include "ui/report/analysis-window.h"

#include "balance/measure.h"
#include "ui/widgets/picture-button.h"

#include <glib/gi18n.h>

enum { SETTLE_MILLISECONDS = 200, PROGRESS_MILLISECONDS = 80 };

typedef struct {
  MsWorkspace *workspace;
  MsMatchup *matchup;
  guint64 seed;
  MsWorker *worker;
  guint64 asked_revision;
  guint start_source, progress_source;

  AdwWindowTitle *title;
  GtkBox *controls, *answer, *actions;
  GtkStack *pages;
  GtkProgressBar *progress;
  GtkLabel *failure;
  GtkRevealer *stale;
} MsAnalysisWindowPrivate;

static void buildable_init(GtkBuildableIface *iface);

G_DEFINE_ABSTRACT_TYPE_WITH_CODE(MsAnalysisWindow, ms_analysis_window, ADW_TYPE_WINDOW,
                                 G_ADD_PRIVATE(MsAnalysisWindow)
                                     G_IMPLEMENT_INTERFACE(GTK_TYPE_BUILDABLE, buildable_init))

static GtkBuildableIface *parent_buildable;

static void update_staleness(MsAnalysisWindow *self) {
  MsAnalysisWindowPrivate *priv = ms_analysis_window_get_instance_private(self);
  bool answered = gtk_stack_get_visible_child(priv->pages) == GTK_WIDGET(priv->answer);
  bool stale =
      answered && priv->asked_revision != ms_document_revision(ms_analysis_window_document(self));
  gtk_revealer_set_reveal_child(priv->stale, stale);
  gtk_widget_set_opacity(GTK_WIDGET(priv->answer), stale ? 0.45 : 1);
  gtk_widget_set_sensitive(GTK_WIDGET(priv->actions), answered && !stale);
}

static void stop(MsAnalysisWindow *self) {
  MsAnalysisWindowPrivate *priv = ms_analysis_window_get_instance_private(self);
  g_clear_handle_id(&priv->start_source, g_source_remove);
  g_clear_handle_id(&priv->progress_source, g_source_remove);
  if (priv->worker != NULL)
    ms_worker_cancel(priv->worker);
}

static void show_page(MsAnalysisWindow *self, const char *name) {
  MsAnalysisWindowPrivate *priv = ms_analysis_window_get_instance_private(self);
  stop(self);
  gtk_stack_set_visible_child_name(priv->pages, name);
  update_staleness(self);
}

static void fail(MsAnalysisWindow *self, const char *message) {
  MsAnalysisWindowPrivate *priv = ms_analysis_window_get_instance_private(self);
  gtk_label_set_text(priv->failure, message);
  show_page(self, "failure");
}

/* `news` is the job itself, which the worker still owns. */
static void on_answered(GObject *owner, gpointer news) {
  MsAnalysisWindow *self = MS_ANALYSIS_WINDOW(owner);
  MsAnalysisJob *job = news;
  if (job->error != NULL) {
    fail(self, job->error->message);
    return;
  }
  MS_ANALYSIS_WINDOW_GET_CLASS(self)->show(self, job);
  show_page(self, "answer");
}

static void run_job(MsJob *base) {
  MsAnalysisJob *job = (MsAnalysisJob *)base;
  job->answer(job, &job->error);
  g_clear_object(&job->document);
  ms_job_post(base, on_answered, job, NULL);
}

static void clear_job(MsJob *base) {
  MsAnalysisJob *job = (MsAnalysisJob *)base;
  job->clear(job);
  g_clear_object(&job->document);
  ms_matchup_free(job->matchup);
  g_clear_error(&job->error);
}

static gboolean show_progress(gpointer data) {
  MsAnalysisWindowPrivate *priv = ms_analysis_window_get_instance_private(data);
  gtk_progress_bar_set_fraction(priv->progress, MIN(ms_worker_fraction(priv->worker), 0.99));
  return G_SOURCE_CONTINUE;
}

static void show_matchup(MsAnalysisWindow *self) {
  const MsMatchup *matchup = ms_analysis_window_matchup(self);
  if (matchup->n_rows == 0)
    return;
  g_autofree char *title = ms_matchup_dup_title(matchup, ms_analysis_window_document(self));
  ms_analysis_window_set_subtitle(self, title);
}

static gboolean start(gpointer data) {
  MsAnalysisWindow *self = data;
  MsAnalysisWindowPrivate *priv = ms_analysis_window_get_instance_private(self);
  MsDocument *document = ms_analysis_window_document(self);
  priv->start_source = 0;
  if (!ms_matchup_exists(priv->matchup, document)) {
    fail(self, _("A row of this match-up has been deleted."));
    return G_SOURCE_REMOVE;
  }
  show_matchup(self);
  g_autoptr(GError) error = NULL;
  MsAnalysisJob *job = MS_ANALYSIS_WINDOW_GET_CLASS(self)->ask(self, &error);
  if (job == NULL) {
    fail(self, error->message);
    return G_SOURCE_REMOVE;
  }
  job->job.run = run_job;
  job->job.clear = clear_job;
  job->document = ms_document_copy(document);
  job->matchup = ms_matchup_copy(priv->matchup);
  job->seed = priv->seed;
  priv->asked_revision = ms_document_revision(document);
  ms_worker_start(priv->worker, &job->job);
  priv->progress_source = g_timeout_add(PROGRESS_MILLISECONDS, show_progress, self);
  return G_SOURCE_REMOVE;
}

void ms_analysis_window_restart(MsAnalysisWindow *self) {
  MsAnalysisWindowPrivate *priv = ms_analysis_window_get_instance_private(self);
  if (priv->workspace == NULL)
    return;
  show_page(self, "progress");
  gtk_progress_bar_set_fraction(priv->progress, 0);
  priv->start_source = g_timeout_add(SETTLE_MILLISECONDS, start, self);
}

static void on_cancel(MsAnalysisWindow *self) {
  fail(self, _("Cancelled."));
}

static void on_opponent_changed(MsAnalysisWindow *self) {
  MsAnalysisWindowPrivate *priv = ms_analysis_window_get_instance_private(self);
  if (priv->workspace == NULL)
    return;
  /* A choice of level leaves alone a player that the cursor singled out. */
  const MsMatchup *opponent = ms_workspace_opponent(priv->workspace);
  if (opponent->match_level == priv->matchup->match_level) {
    priv->matchup->has_player = opponent->has_player;
    priv->matchup->player = opponent->player;
  }
  priv->matchup->match_level = opponent->match_level;
  ms_analysis_window_restart(self);
}

static void on_owner_root(MsAnalysisWindow *self, GParamSpec *spec, GtkWidget *owner) {
  if (gtk_widget_get_root(owner) == NULL)
    gtk_window_destroy(GTK_WINDOW(self));
}

void ms_analysis_window_present(MsAnalysisWindow *self, GtkWidget *owner,
                                const MsAnalysisSubject *subject) {
  MsAnalysisWindowPrivate *priv = ms_analysis_window_get_instance_private(self);
  priv->workspace = g_object_ref(subject->workspace);
  priv->matchup = ms_matchup_copy(subject->matchup);
  priv->seed = subject->seed;
  show_matchup(self);
  if (priv->matchup->n_rows > 0)
    g_signal_connect_object(priv->workspace, "opponent-changed", G_CALLBACK(on_opponent_changed),
                            self, G_CONNECT_SWAPPED);
  g_signal_connect_object(ms_analysis_window_document(self), "changed",
                          G_CALLBACK(update_staleness), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(owner, "notify::root", G_CALLBACK(on_owner_root), self,
                          G_CONNECT_SWAPPED);
  gtk_window_set_transient_for(GTK_WINDOW(self), GTK_WINDOW(gtk_widget_get_root(owner)));
  ms_analysis_window_restart(self);
  gtk_window_present(GTK_WINDOW(self));
}

bool ms_analysis_window_can_apply(MsAnalysisWindow *self) {
  MsAnalysisWindowPrivate *priv = ms_analysis_window_get_instance_private(self);
  ms_workspace_finish_typing(priv->workspace);
  return gtk_widget_is_sensitive(GTK_WIDGET(priv->actions));
}

void ms_analysis_window_set_subtitle(MsAnalysisWindow *self, const char *subtitle) {
  MsAnalysisWindowPrivate *priv = ms_analysis_window_get_instance_private(self);
  adw_window_title_set_subtitle(priv->title, subtitle);
}

MsWorkspace *ms_analysis_window_workspace(MsAnalysisWindow *self) {
  return ((MsAnalysisWindowPrivate *)ms_analysis_window_get_instance_private(self))->workspace;
}

MsDocument *ms_analysis_window_document(MsAnalysisWindow *self) {
  return ms_workspace_document(ms_analysis_window_workspace(self));
}

const MsMatchup *ms_analysis_window_matchup(MsAnalysisWindow *self) {
  return ((MsAnalysisWindowPrivate *)ms_analysis_window_get_instance_private(self))->matchup;
}

void ms_analysis_window_list_measures(GtkDropDown *choice, MsTiming timing, bool is_run) {
  guint chosen = gtk_drop_down_get_selected(choice);
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    gtk_string_list_append(titles, ms_measure_title_of(measure, timing, is_run));
  g_object_freeze_notify(G_OBJECT(choice));
  gtk_drop_down_set_model(choice, G_LIST_MODEL(titles));
  gtk_drop_down_set_selected(choice, chosen < MS_N_MEASURES ? chosen : 0);
  g_object_thaw_notify(G_OBJECT(choice));
}

static void add_child(GtkBuildable *buildable, GtkBuilder *builder, GObject *child,
                      const char *type) {
  MsAnalysisWindowPrivate *priv =
      ms_analysis_window_get_instance_private(MS_ANALYSIS_WINDOW(buildable));
  GtkBox *box = g_strcmp0(type, "control") == 0  ? priv->controls
                : g_strcmp0(type, "answer") == 0 ? priv->answer
                : g_strcmp0(type, "action") == 0 ? priv->actions
                                                 : NULL;
  if (box != NULL)
    gtk_box_append(box, GTK_WIDGET(child));
  else
    parent_buildable->add_child(buildable, builder, child, type);
}

static void buildable_init(GtkBuildableIface *iface) {
  parent_buildable = g_type_interface_peek_parent(iface);
  iface->add_child = add_child;
}

static void ms_analysis_window_dispose(GObject *object) {
  MsAnalysisWindowPrivate *priv =
      ms_analysis_window_get_instance_private(MS_ANALYSIS_WINDOW(object));
  stop(MS_ANALYSIS_WINDOW(object));
  g_clear_pointer(&priv->worker, ms_worker_free);
  g_clear_pointer(&priv->matchup, ms_matchup_free);
  g_clear_object(&priv->workspace);
  G_OBJECT_CLASS(ms_analysis_window_parent_class)->dispose(object);
}

static void ms_analysis_window_class_init(MsAnalysisWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ms_analysis_window_dispose;
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/report/analysis-window.ui");
  gtk_widget_class_bind_template_child_private(widget_class, MsAnalysisWindow, title);
  gtk_widget_class_bind_template_child_private(widget_class, MsAnalysisWindow, controls);
  gtk_widget_class_bind_template_child_private(widget_class, MsAnalysisWindow, answer);
  gtk_widget_class_bind_template_child_private(widget_class, MsAnalysisWindow, actions);
  gtk_widget_class_bind_template_child_private(widget_class, MsAnalysisWindow, pages);
  gtk_widget_class_bind_template_child_private(widget_class, MsAnalysisWindow, progress);
  gtk_widget_class_bind_template_child_private(widget_class, MsAnalysisWindow, failure);
  gtk_widget_class_bind_template_child_private(widget_class, MsAnalysisWindow, stale);
  gtk_widget_class_bind_template_callback(widget_class, on_cancel);
  gtk_widget_class_bind_template_callback(widget_class, ms_analysis_window_restart);
}

static char *dup_picture_title(GtkWidget *answer) {
  MsAnalysisWindowPrivate *priv =
      ms_analysis_window_get_instance_private(MS_ANALYSIS_WINDOW(gtk_widget_get_root(answer)));
  const char *subtitle = adw_window_title_get_subtitle(priv->title);
  return g_strjoin(" · ", adw_window_title_get_title(priv->title), *subtitle ? subtitle : NULL,
                   NULL);
}

static void ms_analysis_window_init(MsAnalysisWindow *self) {
  MsAnalysisWindowPrivate *priv = ms_analysis_window_get_instance_private(self);
  priv->worker = ms_worker_new(G_OBJECT(self), MS_URGENCY_ASKED);
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_box_append(priv->actions, ms_picture_button_new(GTK_WIDGET(priv->answer), dup_picture_title));
}
