/* The background half of the result columns: it works out each row's score on a copy of the
 * document, and keeps scores by snapshot hash, so that an edit reruns only the rows whose fight it
 * changed. */
#pragma once

#include "balance/matchup.h"
#include "balance/summary.h"
#include "balance/worker.h"

/* Never changes. Exactly one of `summary` and `failure` is set. */
typedef struct {
  guint64 hash; /* of the snapshot; 0 when there is none */
  MsSummary *summary;
  char *failure;
  bool failure_is_listed; /* its cause is among the document's problems */
} MsScore;

void ms_score_unref(MsScore *score);

/* Each kind of match-up has scores against the chosen opponent, for the sheet, and against its
 * rows' own target_player and target_level, for their targets. */
typedef enum {
  MS_SCORES_BREEDS = MS_MATCHUP_BREEDS,
  MS_SCORES_ENCOUNTERS = MS_MATCHUP_ENCOUNTER,
  MS_SCORES_RUNS = MS_MATCHUP_RUN,
  MS_SCORES_BREED_TARGETS,
  MS_SCORES_ENCOUNTER_TARGETS,
  MS_SCORES_RUN_TARGETS,
  MS_N_SCORE_SETS,
} MsScoreSet;

MsMatchup ms_score_set_matchup(MsScoreSet set, const MsMatchup *opponent, const MsRow *row);

typedef struct {
  guint64 generation;
  MsScoreSet set;
  MsRow row;
  MsScore *score; /* NULL when the row's last score no longer holds and the next is not ready */
} MsScoreUpdate;

typedef struct {
  guint64 generation;   /* grows whenever `document` or `opponent` changes */
  MsDocument *document; /* a copy that nobody else reads */
  MsMatchup opponent;
  MsScoreSet shown;   /* MS_N_SCORE_SETS for none */
  const GArray *rows; /* its MsRow on screen */
} MsScoreRequest;

typedef struct MsScorer MsScorer;

/* Free it after the worker that runs its jobs. */
MsScorer *ms_scorer_new(void);
void ms_scorer_free(MsScorer *scorer);

/* A job that carries on from wherever earlier jobs of the same generation stopped. It calls
 * `finished` once all its updates can be taken. */
MsJob *ms_scorer_new_job(MsScorer *scorer, const MsScoreRequest *request, MsDeliverFunc finished);

/* Moves the oldest update, with its score, to the caller; false when there is none. */
bool ms_scorer_take_update(MsScorer *scorer, MsScoreUpdate *update);
