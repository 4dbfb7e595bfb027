#include "balance/result-columns.h"

#include "balance/row-scorer-private.h"
#include "balance/target-band.h"
#include "model/game.h"

#include <glib/gi18n.h>

enum {
  QUIET_MILLISECONDS = 120, /* after an edit, which leaves the processors to the live report */
  SCROLL_MILLISECONDS = 30,
  UPDATE_MILLISECONDS = 50,
  MAX_UPDATES_AT_ONCE = 10000,
  RECHECK_MICROSECONDS = 2000,
  N_COLUMNS = 7,
  N_PINNED = 4,
};

/* Most are there only once the column that they need is filled in. The first four stay in view, and
 * take room from the sheet. A narrow one keeps only the first few, so those with targets lead. */
static const struct {
  MsMeasure measure;
  int decimals;
  const char *help;
  const char *needs;         /* may be NULL */
  MsTableKind in;            /* MS_TABLE_USER for the table that the results are of */
  const char *help_in_turns; /* may be NULL */
} KINDS[N_COLUMNS] = {
    {MS_MEASURE_WIN_RATE, 1, N_("How often the player wins, from simulated fights.")},
    {MS_MEASURE_SECONDS, 1,
     N_("How long the player takes to win, on average, from simulated fights."),
     .help_in_turns =
         N_("How many rounds the player takes to win, on average, from simulated fights.")},
    {MS_MEASURE_HP_LOST_SHARE, 1,
     N_("What share of its hit points a fight costs the player, on average, from simulated fights."),
     "target_hp_lost", MS_TABLE_USER},
    {MS_MEASURE_HP_LOST, 0,
     N_("How many hit points a fight costs the player, on average, from simulated fights.")},
    {MS_MEASURE_EXPERIENCE, 0, N_("The experience for each minute of fighting and downtime."),
     "exp", MS_TABLE_BREEDS},
    {MS_MEASURE_VALUE, 1, N_("The value of the drops for each minute of fighting and downtime."),
     "value", MS_TABLE_ITEMS},
    {MS_MEASURE_KILLS_TO_LEVEL, 1, N_("How many kills it takes the player to leave its level."),
     "next_exp", MS_TABLE_PLAYERS},
};

typedef struct {
  MsScore *score;
  guint64 generation; /* in which it was last known to hold */
  bool missed;        /* in a set for targets: whether the score missed one when it came */
} Entry;

typedef struct {
  MsExtras extras;
  MsResultColumns *results;
  MsScoreSet set;
  const MsTable *table;
  GArray *on_screen; /* MsRow */
  MsExtraSpec specs[N_COLUMNS];
  MsMeasure measures[N_COLUMNS];
} Columns;

struct _MsResultColumns {
  GObject parent_instance;
  MsDocument *document;
  MsMatchup opponent;
  guint64 generation;
  MsDocument *copy;                 /* for this generation's jobs; NULL until one starts */
  GArray *entries[MS_N_SCORE_SETS]; /* Entry by row */
  Columns columns[MS_SCORES_BREED_TARGETS], *shown;
  guint n_findings;
  guint64 published; /* the generation in which the findings last were */

  MsWorker *worker;
  MsScorer *scorer;
  bool working;
  guint recheck_source, start_source, update_source;
};

G_DEFINE_FINAL_TYPE(MsResultColumns, ms_result_columns, G_TYPE_OBJECT)

static guint changed_signal;

static Entry *entry_at(MsResultColumns *self, MsScoreSet set, MsRow row) {
  GArray *entries = self->entries[set];
  if (row >= entries->len)
    g_array_set_size(entries, row + 1);
  return &g_array_index(entries, Entry, row);
}

static void entry_clear(gpointer entry) {
  g_clear_pointer(&((Entry *)entry)->score, ms_score_unref);
}

static const MsScore *current_score(const Columns *columns, MsRow row) {
  const Entry *entry = entry_at(columns->results, columns->set, row);
  return entry->generation == columns->results->generation ? entry->score : NULL;
}

static bool find_target(const Columns *columns, MsRow row, MsMeasure measure, MsBand *band) {
  MsMatchup matchup = ms_score_set_matchup(columns->set, &columns->results->opponent, &row);
  return ms_matchup_target(&matchup, columns->results->document, measure, band);
}

/* Whether more fights may yet change the figures. */
static bool is_estimate(const MsSummary *summary) {
  return summary->random && summary->fights < MS_DEFAULT_FIGHTS;
}

static bool is_off_target(const Columns *columns, MsRow row, MsMeasure measure,
                          const MsSummary *summary) {
  MsBand band;
  return !is_estimate(summary) && find_target(columns, row, measure, &band) &&
         ms_band_is_missed(band, measure, summary->measures[measure].value);
}

static MsFigure read_figure(MsExtras *extras, guint extra, MsRow row) {
  const Columns *columns = (Columns *)extras;
  if (ms_row_is_abstract(columns->table, row))
    return (MsFigure){MS_FIGURE_NONE};
  const MsScore *score = current_score(columns, row);
  if (score == NULL || score->summary == NULL)
    return (MsFigure){score == NULL ? MS_FIGURE_PENDING : MS_FIGURE_NONE};
  MsMeasure measure = columns->measures[extra];
  MsEstimate estimate = score->summary->measures[measure];
  return (MsFigure){ms_estimate_is_known(estimate) ? MS_FIGURE_READY : MS_FIGURE_NONE,
                    ms_measure_figure(measure, estimate.value),
                    is_off_target(columns, row, measure, score->summary),
                    is_estimate(score->summary)};
}

static bool read_target(MsExtras *extras, guint extra, MsRow row, MsBand *band) {
  return find_target((Columns *)extras, row, ((Columns *)extras)->measures[extra], band);
}

static char *dup_tooltip(MsExtras *extras, guint extra, MsRow row) {
  const Columns *columns = (Columns *)extras;
  if (ms_row_is_abstract(columns->table, row))
    return g_strdup(_("An abstract row does not fight."));
  const MsScore *score = current_score(columns, row);
  if (score == NULL || score->summary == NULL)
    return g_strdup(score == NULL ? _("Fighting…") : score->failure);
  MsMeasure measure = columns->measures[extra];
  g_autofree char *figure = ms_summary_dup_text(score->summary, measure);
  g_autofree char *text = is_estimate(score->summary)
                              ? g_strdup_printf(_("%s\nA first estimate, from %u fights"), figure,
                                                score->summary->fights)
                              : g_steal_pointer(&figure);
  MsBand band;
  if (!find_target(columns, row, measure, &band))
    return g_steal_pointer(&text);
  g_autofree char *target = ms_value_dup_text((MsValue){.kind = MS_VALUE_BAND, .band = &band});
  return g_strdup_printf(is_off_target(columns, row, measure, score->summary)
                             ? _("%s\nOutside its target of %s")
                             : _("%s\nIts target is %s"),
                         text, target);
}

static const MsTable *table_of_set(const MsResultColumns *self, MsScoreSet set) {
  return self->columns[set % MS_SCORES_BREED_TARGETS].table;
}

static bool misses_a_target(const MsTable *table, MsRow row, const MsScore *score) {
  MsBand band;
  for (MsMeasure measure = 0; score != NULL && measure < MS_N_MEASURES; measure++)
    if (ms_target_band(table, row, measure, &band) &&
        (score->summary == NULL
             ? !score->failure_is_listed
             : ms_band_is_missed(band, measure, score->summary->measures[measure].value)))
      return true;
  return false;
}

/* A finding outlasts an edit until the scorer has looked at its row again, which it does early, so
 * that the list of problems does not empty and refill with each key. Of the rows that
 * cannot fight for one reason, only the first is listed. */
static void publish_findings(MsResultColumns *self) {
  g_autoptr(GArray) findings = ms_findings_new();
  g_autoptr(GHashTable) failures = g_hash_table_new(g_str_hash, g_str_equal);
  for (MsScoreSet set = MS_SCORES_BREED_TARGETS; set < MS_N_SCORE_SETS; set++) {
    const MsTable *table = table_of_set(self, set);
    for (MsRow row = 0; row < self->entries[set]->len; row++) {
      const Entry *entry = entry_at(self, set, row);
      if (entry->missed && ms_row_exists(table, row) && !ms_row_is_abstract(table, row) &&
          (entry->score->failure == NULL || g_hash_table_add(failures, entry->score->failure)))
        ms_target_judge(table, row, entry->score->summary, entry->score->failure, findings);
    }
  }
  if (findings->len > 0 || self->n_findings > 0)
    ms_document_set_findings(self->document, (const MsFinding *)findings->data, findings->len);
  self->n_findings = findings->len;
  self->published = self->generation;
}

/* Takes the score, and returns whether that may change the findings. */
static bool store_update(MsResultColumns *self, const MsScoreUpdate *update) {
  Entry *entry = entry_at(self, update->set, update->row);
  bool missed = update->set >= MS_SCORES_BREED_TARGETS &&
                misses_a_target(table_of_set(self, update->set), update->row, update->score);
  bool matters = missed != entry->missed || (missed && update->score != entry->score);
  entry_clear(entry);
  *entry = (Entry){update->score, update->generation, missed};
  return matters;
}

static gboolean take_updates(gpointer data) {
  MsResultColumns *self = data;
  bool figures = false, targets = false;
  guint count = 0;
  for (MsScoreUpdate update;
       count < MAX_UPDATES_AT_ONCE && ms_scorer_take_update(self->scorer, &update); count++) {
    if (update.generation == self->generation) {
      figures |= update.set < MS_SCORES_BREED_TARGETS;
      targets |= store_update(self, &update);
    } else {
      g_clear_pointer(&update.score, ms_score_unref);
    }
  }
  bool more = self->working || count == MAX_UPDATES_AT_ONCE;
  if (!more)
    self->update_source = 0;
  if (targets)
    publish_findings(self);
  if (figures || !more)
    g_signal_emit(self, changed_signal, 0);
  return more;
}

static void on_finished(GObject *owner, gpointer update) {
  MS_RESULT_COLUMNS(owner)->working = false;
}

static gboolean start(gpointer data) {
  MsResultColumns *self = data;
  self->start_source = 0;
  if (self->published != self->generation)
    publish_findings(self);
  bool is_wanted = self->shown != NULL;
  for (MsScoreSet set = 0; set < MS_SCORES_BREED_TARGETS; set++)
    is_wanted |= ms_target_is_possible(self->columns[set].table);
  if (!is_wanted)
    return G_SOURCE_REMOVE;
  if (self->copy == NULL)
    self->copy = ms_document_copy(self->document);
  const Columns *shown = self->shown != NULL ? self->shown : self->columns;
  MsScoreRequest request = {self->generation, self->copy, self->opponent,
                            self->shown != NULL ? shown->set : MS_N_SCORE_SETS, shown->on_screen};
  ms_worker_start(self->worker, ms_scorer_new_job(self->scorer, &request, on_finished));
  self->working = true;
  if (self->update_source == 0)
    self->update_source = g_timeout_add(UPDATE_MILLISECONDS, take_updates, self);
  return G_SOURCE_REMOVE;
}

static void start_after(MsResultColumns *self, guint milliseconds) {
  ms_worker_cancel(self->worker);
  self->working = false;
  if (self->start_source == 0)
    self->start_source = g_timeout_add(milliseconds, start, self);
}

/* Before the next frame, confirms the figures on screen that an edit left as they were. */
static gboolean recheck(gpointer data) {
  MsResultColumns *self = data;
  self->recheck_source = 0;
  const Columns *shown = self->shown;
  gint64 deadline = g_get_monotonic_time() + RECHECK_MICROSECONDS;
  for (guint i = 0; shown != NULL && i < shown->on_screen->len; i++) {
    const MsRow *row = &g_array_index(shown->on_screen, MsRow, i);
    Entry *entry = entry_at(self, shown->set, *row);
    MsMatchup matchup = ms_score_set_matchup(shown->set, &self->opponent, row);
    if (entry->score == NULL || !ms_matchup_exists(&matchup, self->document))
      continue;
    g_autoptr(GError) error = NULL;
    g_autoptr(MsSnapshot) snapshot = ms_snapshot_build(self->document, &matchup, &error);
    if (snapshot != NULL ? ms_snapshot_hash(snapshot) == entry->score->hash
                         : g_strcmp0(error->message, entry->score->failure) == 0)
      entry->generation = self->generation;
    if (g_get_monotonic_time() > deadline)
      break;
  }
  g_signal_emit(self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

static void list_columns(Columns *columns) {
  MsTiming timing = ms_document_game(columns->results->document).timing;
  columns->extras.specs = columns->specs;
  columns->extras.n_specs = 0;
  for (guint i = 0; i < N_COLUMNS; i++) {
    const MsTable *table = KINDS[i].in == MS_TABLE_USER
                               ? columns->table
                               : ms_document_table(columns->results->document, KINDS[i].in);
    if (KINDS[i].needs != NULL &&
        ms_column_n_filled(ms_table_builtin_column(table, KINDS[i].needs)) == 0)
      continue;
    if (columns->set == MS_SCORES_RUNS && KINDS[i].measure == MS_MEASURE_KILLS_TO_LEVEL)
      continue;
    MsMeasure measure = columns->measures[columns->extras.n_specs] = KINDS[i].measure;
    bool in_rounds = timing != MS_TIMING_REAL_TIME && KINDS[i].help_in_turns != NULL;
    columns->specs[columns->extras.n_specs++] =
        (MsExtraSpec){ms_measure_name(measure, timing),
                      ms_measure_title_of(measure, timing, columns->set == MS_SCORES_RUNS),
                      ms_measure_unit(measure, timing),
                      _(in_rounds ? KINDS[i].help_in_turns : KINDS[i].help),
                      in_rounds ? 1 : KINDS[i].decimals,
                      .scrolls = i >= N_PINNED};
  }
}

static void begin_generation(MsResultColumns *self) {
  for (MsScoreSet set = 0; set < MS_SCORES_BREED_TARGETS; set++)
    list_columns(&self->columns[set]);
  self->generation++;
  g_clear_object(&self->copy);
  if (!ms_matchup_exists(&self->opponent, self->document))
    self->opponent.has_player = false;
  g_clear_handle_id(&self->start_source, g_source_remove);
  start_after(self, QUIET_MILLISECONDS);
  if (self->recheck_source == 0)
    self->recheck_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE + 1, recheck, self, NULL);
}

static void show_rows(MsExtras *extras, const MsRow *rows, guint n_rows) {
  Columns *columns = (Columns *)extras;
  g_array_set_size(columns->on_screen, 0);
  g_array_append_vals(columns->on_screen, rows, n_rows);
  if (columns == columns->results->shown)
    start_after(columns->results, SCROLL_MILLISECONDS);
}

MsResultColumns *ms_result_columns_new(MsDocument *document) {
  MsResultColumns *self = g_object_new(MS_TYPE_RESULT_COLUMNS, NULL);
  self->document = g_object_ref(document);
  for (MsScoreSet set = 0; set < MS_SCORES_BREED_TARGETS; set++) {
    MsMatchup matchup = ms_score_set_matchup(set, &self->opponent, NULL);
    self->columns[set] =
        (Columns){{NULL, 0, read_figure, dup_tooltip, show_rows, .read_target = read_target},
                  self,
                  set,
                  ms_matchup_table(&matchup, document),
                  g_array_new(false, false, sizeof(MsRow))};
  }
  g_signal_connect_object(document, "changed", G_CALLBACK(begin_generation), self,
                          G_CONNECT_SWAPPED);
  begin_generation(self);
  return self;
}

MsExtras *ms_result_columns_extras(MsResultColumns *self, const MsTable *table) {
  for (MsScoreSet set = 0; set < MS_SCORES_BREED_TARGETS; set++)
    if (self->columns[set].table == table)
      return &self->columns[set].extras;
  return NULL;
}

void ms_result_columns_show(MsResultColumns *self, MsExtras *extras) {
  if (self->shown == (Columns *)extras)
    return;
  self->shown = (Columns *)extras;
  start_after(self, SCROLL_MILLISECONDS);
}

void ms_result_columns_set_opponent(MsResultColumns *self, const MsMatchup *opponent) {
  if (ms_matchup_equal(opponent, &self->opponent))
    return;
  self->opponent = *opponent;
  begin_generation(self);
}

bool ms_result_columns_is_busy(MsResultColumns *self) {
  return self->start_source != 0 || self->update_source != 0;
}

static void ms_result_columns_finalize(GObject *object) {
  MsResultColumns *self = MS_RESULT_COLUMNS(object);
  g_clear_handle_id(&self->recheck_source, g_source_remove);
  g_clear_handle_id(&self->start_source, g_source_remove);
  g_clear_handle_id(&self->update_source, g_source_remove);
  ms_worker_free(self->worker);
  ms_scorer_free(self->scorer);
  for (MsScoreSet set = 0; set < MS_N_SCORE_SETS; set++)
    g_array_unref(self->entries[set]);
  for (MsScoreSet set = 0; set < MS_SCORES_BREED_TARGETS; set++)
    g_array_unref(self->columns[set].on_screen);
  g_clear_object(&self->copy);
  g_object_unref(self->document);
  G_OBJECT_CLASS(ms_result_columns_parent_class)->finalize(object);
}

static void ms_result_columns_class_init(MsResultColumnsClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_result_columns_finalize;
  changed_signal = g_signal_new("changed", MS_TYPE_RESULT_COLUMNS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void ms_result_columns_init(MsResultColumns *self) {
  for (MsScoreSet set = 0; set < MS_N_SCORE_SETS; set++) {
    self->entries[set] = g_array_new(false, true, sizeof(Entry));
    g_array_set_clear_func(self->entries[set], entry_clear);
  }
  self->worker = ms_worker_new(G_OBJECT(self), MS_URGENCY_BACKGROUND);
  self->scorer = ms_scorer_new();
}
