/* The figures that fights are judged by, how they change between two batches, and how they read.
 * In turns, a round takes the place of the second, so whatever names or writes
 * a figure takes the game's timing. */
#pragma once

#include "balance/batch.h"
#include "balance/statistics.h"

typedef enum {
  MS_MEASURE_WIN_RATE, /* a fraction, like the next */
  MS_MEASURE_TIMEOUT_RATE,
  MS_MEASURE_SECONDS, /* the mean over won fights */
  MS_MEASURE_HP_LEFT, /* the mean over all fights, like the next */
  MS_MEASURE_HP_LOST,
  MS_MEASURE_EXPERIENCE,      /* for each minute of fighting, won or not, and of downtime */
  MS_MEASURE_HP_LOST_SHARE,   /* of the player's full hp, as a fraction */
  MS_MEASURE_MONSTER_HP_LEFT, /* of all monsters together, as a mean over all fights */
  MS_MEASURE_VALUE,           /* of the drops, for each such minute */
  MS_MEASURE_KILLS_TO_LEVEL,  /* the player's next_exp, over the mean exp of a kill */
  MS_MEASURE_DAMAGE_TAKEN,    /* from all sources, as a mean over all fights */
  MS_N_MEASURES,
} MsMeasure;

MsEstimate ms_measure_batch(MsMeasure measure, const MsBatch *batch);

/* `after` minus `before`, fight by fight over those that both have. They must share a seed.
 * Unknown for a time if only one of them is in turns. */
MsEstimate ms_measure_change(MsMeasure measure, const MsBatch *after, const MsBatch *before);

/* Likewise for the damage from one of the sources of `after`. Both must be itemised. */
MsEstimate ms_measure_damage_change(guint source, const MsBatch *after, const MsBatch *before);

const char *ms_measure_name(MsMeasure measure, MsTiming timing);  /* in files: "win_rate" */
const char *ms_measure_title(MsMeasure measure, MsTiming timing); /* translated, like the next */

/* The same for a kind of match-up: a run is cleared, where a fight is won. */
const char *ms_measure_title_of(MsMeasure measure, MsTiming timing, bool is_run);

/* To follow a number under its title: "%", " s". Rounds have none, as their title names them. */
const char *ms_measure_unit(MsMeasure measure, MsTiming timing);

/* Whether the two count time alike, so that their times can be compared. */
bool ms_batches_share_time_unit(const MsBatch *a, const MsBatch *b);

bool ms_measure_is_fraction(MsMeasure measure);

/* Whether, by an estimate of each measure, the players take more damage than their hp shows. */
bool ms_measures_show_healing(const MsEstimate *all);

/* Whether it is what a minute pays, so that the highest marks the best place to hunt. */
bool ms_measure_is_income(MsMeasure measure);

/* The value as people read it, with a fraction in percent. */
double ms_measure_shown(MsMeasure measure, double value);

/* The same, to be rounded by ms_percent_decimals(): it reads as 0% or 100% only when it is. */
double ms_measure_figure(MsMeasure measure, double value);

/* Under its title: "71.3%", "14.2 s", "4.3"; a dash for NAN. */
char *ms_measure_dup_text(MsMeasure measure, MsTiming timing, double value);

/* Without its title: the same, but "4.3 rounds". */
char *ms_measure_dup_phrase(MsMeasure measure, MsTiming timing, double value);

/* Any fraction as a win rate reads, and any amount as hit points do. */
char *ms_percent_dup_text(double fraction);
char *ms_amount_dup_text(double amount);

/* "70.4% to 72.2%" */
char *ms_measure_dup_interval(MsMeasure measure, MsTiming timing, MsEstimate estimate);

/* "±0.9"; empty where the estimate is exact or has no interval. */
char *ms_measure_dup_margin(MsMeasure measure, MsEstimate estimate);

/* Whether it rounds to 0 as it is shown. */
bool ms_measure_change_is_nil(MsMeasure measure, MsEstimate change);

/* Whether it is neither that nor likely to be chance. */
bool ms_measure_change_stands_out(MsMeasure measure, MsEstimate change);

/* "+1.5 ±0.4", in points for a fraction. */
char *ms_measure_dup_change(MsMeasure measure, MsEstimate change);
