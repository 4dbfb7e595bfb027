#include "balance/row-scorer-private.h"

#include "balance/matchup-queue-private.h"
#include "balance/target-band.h"
#include "model/cell.h"
#include "model/problem.h"

enum { SPARE_SCORES = 4096 };

/* Only jobs touch any of it but `updates`. */
struct MsScorer {
  GAsyncQueue *updates;
  guint64 generation;
  MsDocument *document;            /* held so that it is freed off the main thread */
  GArray *fights[MS_N_SCORE_SETS]; /* guint by row: how many the score last sent in this generation
                                      has */
  GHashTable *scores, *older_scores; /* MsScore by hash; the older go unless used again */
};

typedef struct {
  MsJob job;
  MsScorer *scorer;
  MsScoreRequest request;
  MsDeliverFunc finished;
} Job;

/* Brings some rows of one set up to a number of fights. */
typedef struct {
  MsMatchupQueue queue;
  Job *job;
  MsScoreSet set;
  const GArray *rows;
  bool only_recall; /* rows that would have to fight lose their score instead */
  guint next;
} Pass;

/* Takes `summary`. */
static MsScore *score_new(guint64 hash, MsSummary *summary, const GError *error) {
  MsScore *score = g_atomic_rc_box_new(MsScore);
  *score = (MsScore){hash, summary, error != NULL ? g_strdup(error->message) : NULL};
  return score;
}

/* An encounter that spawns nothing has the warning on its name, whichever cell is to be mended. */
static bool is_listed(const MsTable *table, MsRow row, MsReachedCell blocker) {
  return ms_cell_problem(ms_table_role_column(table, MS_ROLE_NAME), row) ==
             MS_PROBLEM_CANNOT_FIGHT ||
         (blocker.column != NULL &&
          (ms_cell_problem(blocker.column, blocker.row) != MS_PROBLEM_NONE ||
           ms_cell_cause(blocker.column, blocker.row).code != MS_PROBLEM_NONE));
}

static MsScore *score_new_blocked(MsDocument *document, const MsMatchup *matchup) {
  g_autoptr(GError) error = NULL;
  g_auto(MsSnapshotNotes) notes = {0};
  ms_snapshot_build_noting(document, matchup, &notes, &error);
  MsScore *score = score_new(0, NULL, error);
  score->failure_is_listed =
      is_listed(ms_matchup_table(matchup, document), matchup->rows[0], notes.blocker);
  return score;
}

static void score_clear(gpointer data) {
  MsScore *score = data;
  g_clear_pointer(&score->summary, ms_summary_free);
  g_free(score->failure);
}

void ms_score_unref(MsScore *score) {
  g_atomic_rc_box_release_full(score, score_clear);
}

static guint score_fights(const MsScore *score) {
  return score->summary != NULL ? score->summary->fights : G_MAXUINT;
}

MsMatchup ms_score_set_matchup(MsScoreSet set, const MsMatchup *opponent, const MsRow *row) {
  MsMatchup matchup = set < MS_SCORES_BREED_TARGETS ? *opponent : (MsMatchup){0};
  matchup.kind = (MsMatchupKind)(set % MS_SCORES_BREED_TARGETS);
  matchup.rows = row;
  matchup.n_rows = row != NULL;
  return matchup;
}

static const MsTable *table_of_set(const Job *job, MsScoreSet set) {
  MsMatchup matchup = ms_score_set_matchup(set, &job->request.opponent, NULL);
  return ms_matchup_table(&matchup, job->request.document);
}

static GHashTable *scores_new(void) {
  return g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)ms_score_unref);
}

static void remember(MsScorer *scorer, MsScore *score) {
  g_hash_table_replace(scorer->scores, &score->hash, g_atomic_rc_box_acquire(score));
}

static MsScore *recall(MsScorer *scorer, guint64 hash) {
  MsScore *score = g_hash_table_lookup(scorer->scores, &hash);
  if (score == NULL && (score = g_hash_table_lookup(scorer->older_scores, &hash)) != NULL)
    remember(scorer, score);
  return score;
}

static void send_to_set(MsScorer *scorer, MsScoreSet set, MsRow row, MsScore *score) {
  g_array_index(scorer->fights[set], guint, row) = score != NULL ? score_fights(score) : 0;
  MsScoreUpdate update = {scorer->generation, set, row, score};
  g_async_queue_push(scorer->updates, g_memdup2(&update, sizeof update));
}

/* Takes `score`. A final one against the row's own player serves both the sheet and the target, so
 * that the warning comes with the mark. */
static void send(const Pass *pass, MsRow row, MsScore *score) {
  MsScorer *scorer = pass->job->scorer;
  if (score != NULL && score_fights(score) >= MS_DEFAULT_FIGHTS &&
      ms_matchup_equal(&pass->job->request.opponent, &(MsMatchup){0}) &&
      ms_target_is_possible(table_of_set(pass->job, pass->set)))
    send_to_set(scorer, (pass->set + MS_SCORES_BREED_TARGETS) % MS_N_SCORE_SETS, row,
                g_atomic_rc_box_acquire(score));
  send_to_set(scorer, pass->set, row, score);
}

/* The snapshot if the row has to fight; otherwise sends what is known. */
static MsSnapshot *prepare(const Pass *pass, MsRow row) {
  MsScorer *scorer = pass->job->scorer;
  MsMatchup matchup = ms_score_set_matchup(pass->set, &pass->job->request.opponent, &row);
  if (!ms_matchup_exists(&matchup, scorer->document) ||
      g_array_index(scorer->fights[pass->set], guint, row) >= pass->queue.fights)
    return NULL;
  g_autoptr(MsSnapshot) snapshot = ms_snapshot_build(scorer->document, &matchup, NULL);
  MsScore *known = snapshot != NULL ? recall(scorer, ms_snapshot_hash(snapshot)) : NULL;
  if (snapshot == NULL)
    send(pass, row, score_new_blocked(scorer->document, &matchup));
  else if (known != NULL && score_fights(known) >= pass->queue.fights)
    send(pass, row, g_atomic_rc_box_acquire(known));
  else if (pass->only_recall)
    send(pass, row, NULL);
  else
    return g_steal_pointer(&snapshot);
  return NULL;
}

static bool next_matchup(MsMatchupQueue *queue, MsQueuedMatchup *queued) {
  Pass *pass = (Pass *)queue;
  while (pass->next < pass->rows->len && !ms_work_is_cancelled(&pass->job->job.work, NULL)) {
    queued->number = g_array_index(pass->rows, MsRow, pass->next++);
    queued->snapshot = prepare(pass, queued->number);
    if (queued->snapshot != NULL)
      return true;
  }
  return false;
}

static void finish_matchup(MsMatchupQueue *queue, const MsQueuedMatchup *queued, MsSummary *summary,
                           const GError *error) {
  const Pass *pass = (Pass *)queue;
  MsScore *score = score_new(ms_snapshot_hash(queued->snapshot), summary, error);
  remember(pass->job->scorer, score);
  send(pass, queued->number, score);
}

static void run_pass(Job *job, MsScoreSet set, const GArray *rows, guint fights, bool only_recall) {
  Pass pass = {{1, fights, next_matchup, finish_matchup}, job, set, rows, only_recall};
  if (set != MS_N_SCORE_SETS && rows->len > 0)
    ms_matchup_queue_run(&pass.queue, &job->job.work);
}

static void begin_generation(Job *job) {
  MsScorer *scorer = job->scorer;
  scorer->generation = job->request.generation;
  g_set_object(&scorer->document, job->request.document);
  guint needed = SPARE_SCORES;
  for (MsScoreSet set = 0; set < MS_N_SCORE_SETS; set++) {
    g_array_set_size(scorer->fights[set], 0);
    g_array_set_size(scorer->fights[set], ms_table_row_limit(table_of_set(job, set)));
    needed += scorer->fights[set]->len;
  }
  if (g_hash_table_size(scorer->scores) > needed) {
    g_hash_table_unref(scorer->older_scores);
    scorer->older_scores = scorer->scores;
    scorer->scores = scores_new();
  }
}

static void score_targets(Job *job, bool only_recall) {
  for (MsScoreSet set = MS_SCORES_BREED_TARGETS; set < MS_N_SCORE_SETS; set++) {
    if (!ms_target_is_possible(table_of_set(job, set)))
      continue;
    g_autoptr(GArray) rows = ms_target_dup_rows(table_of_set(job, set));
    run_pass(job, set, rows, MS_DEFAULT_FIGHTS, only_recall);
  }
}

/* Targets are judged on as many fights as the command line uses, so that the two always agree. */
static void run_job(MsJob *base) {
  Job *job = (Job *)base;
  MsScoreSet shown = job->request.shown;
  if (job->scorer->generation != job->request.generation)
    begin_generation(job);
  run_pass(job, shown, job->request.rows, MS_FIRST_FIGHTS, false);
  score_targets(job, true);
  if (shown != MS_N_SCORE_SETS) {
    g_autoptr(GArray) rows = ms_table_dup_concrete_rows(table_of_set(job, shown));
    run_pass(job, shown, rows, MS_FIRST_FIGHTS, false);
  }
  run_pass(job, shown, job->request.rows, MS_DEFAULT_FIGHTS, false);
  score_targets(job, false);
  ms_job_post(base, job->finished, NULL, NULL);
}

static void clear_job(MsJob *base) {
  Job *job = (Job *)base;
  g_object_unref(job->request.document);
  g_array_unref((GArray *)job->request.rows);
}

MsJob *ms_scorer_new_job(MsScorer *scorer, const MsScoreRequest *request, MsDeliverFunc finished) {
  Job *job = g_atomic_rc_box_new0(Job);
  *job = (Job){{run_job, clear_job}, scorer, *request, finished};
  g_object_ref(request->document);
  job->request.rows = g_array_copy((GArray *)request->rows);
  return &job->job;
}

MsScorer *ms_scorer_new(void) {
  MsScorer *scorer = g_new(MsScorer, 1);
  *scorer = (MsScorer){g_async_queue_new(), .scores = scores_new(), .older_scores = scores_new()};
  for (MsScoreSet set = 0; set < MS_N_SCORE_SETS; set++)
    scorer->fights[set] = g_array_new(false, true, sizeof(guint));
  return scorer;
}

void ms_scorer_free(MsScorer *scorer) {
  for (MsScoreUpdate update; ms_scorer_take_update(scorer, &update);)
    g_clear_pointer(&update.score, ms_score_unref);
  g_async_queue_unref(scorer->updates);
  g_clear_object(&scorer->document);
  for (MsScoreSet set = 0; set < MS_N_SCORE_SETS; set++)
    g_array_unref(scorer->fights[set]);
  g_hash_table_unref(scorer->scores);
  g_hash_table_unref(scorer->older_scores);
  g_free(scorer);
}

bool ms_scorer_take_update(MsScorer *scorer, MsScoreUpdate *update) {
  g_autofree MsScoreUpdate *oldest = g_async_queue_try_pop(scorer->updates);
  if (oldest != NULL)
    *update = *oldest;
  return oldest != NULL;
}
