#include "balance/measure.h"

#include "base/number.h"
#include <glib/gi18n.h>
#include <math.h>

/* Every measure is the ratio of two sums over fights; a plain mean has 1 below for each. */
typedef struct {
  double above, below;
} Term;

static Term win_term(const MsRecord *record) {
  return (Term){record->result == MS_RESULT_WIN, 1};
}

static Term timeout_term(const MsRecord *record) {
  return (Term){record->result == MS_RESULT_TIMEOUT, 1};
}

/* In sixtieths on both sides, so that the sums are exact. */
static Term seconds_term(const MsRecord *record) {
  return record->result == MS_RESULT_WIN ? (Term){record->ticks, MS_TICKS_PER_SECOND} : (Term){0};
}

static Term hp_left_term(const MsRecord *record) {
  return (Term){record->hp_left, 1};
}

static Term hp_lost_term(const MsRecord *record) {
  return (Term){record->max_hp - record->hp_left, 1};
}

static Term hp_lost_share_term(const MsRecord *record) {
  return (Term){record->max_hp - record->hp_left, record->max_hp};
}

static Term monster_hp_left_term(const MsRecord *record) {
  return (Term){record->monster_hp_left, 1};
}

static Term experience_term(const MsRecord *record) {
  return (Term){record->experience * 60 * MS_TICKS_PER_SECOND, record->cycle};
}

static Term value_term(const MsRecord *record) {
  return (Term){record->value * 60 * MS_TICKS_PER_SECOND, record->cycle};
}

static Term kills_to_level_term(const MsRecord *record) {
  return record->exp_to_level > 0 ? (Term){record->exp_to_level, record->experience} : (Term){0};
}

static Term damage_taken_term(const MsRecord *record) {
  return (Term){record->damage_taken, 1};
}

typedef struct {
  const char *name, *title, *unit;
  Term (*term)(const MsRecord *record);
  bool is_rate; /* a share of the fights */
} Definition;

static const Definition measures[MS_N_MEASURES] = {
    [MS_MEASURE_WIN_RATE] = {"win_rate", N_("Win rate"), "%", win_term, true},
    [MS_MEASURE_TIMEOUT_RATE] = {"timeout_rate", N_("Timed out"), "%", timeout_term, true},
    /* Translators: seconds, right after a number. */
    [MS_MEASURE_SECONDS] = {"seconds", N_("Time to kill"), N_(" s"), seconds_term},
    [MS_MEASURE_HP_LEFT] = {"hp_left", N_("HP left"), NULL, hp_left_term},
    [MS_MEASURE_HP_LOST] = {"hp_lost", N_("HP lost"), NULL, hp_lost_term},
    [MS_MEASURE_EXPERIENCE] = {"exp_per_minute", N_("Exp a minute"), NULL, experience_term},
    /* xgettext:no-c-format */
    [MS_MEASURE_HP_LOST_SHARE] = {"hp_lost_share", N_("HP lost %"), "%", hp_lost_share_term},
    [MS_MEASURE_MONSTER_HP_LEFT] = {"monster_hp_left", N_("Monsters’ HP left"), NULL,
                                    monster_hp_left_term},
    [MS_MEASURE_VALUE] = {"value_per_minute", N_("Value a minute"), NULL, value_term},
    [MS_MEASURE_KILLS_TO_LEVEL] = {"kills_to_level", N_("Kills to level"), NULL,
                                   kills_to_level_term},
    [MS_MEASURE_DAMAGE_TAKEN] = {"total_damage_taken", N_("Damage taken"), NULL, damage_taken_term},
};

/* Those that differ. */
static const Definition measures_in_turns[MS_N_MEASURES] = {
    [MS_MEASURE_SECONDS] = {"rounds", N_("Rounds to win"), NULL, seconds_term},
};

static const Definition *define(MsMeasure measure, MsTiming timing) {
  return timing != MS_TIMING_REAL_TIME && measures_in_turns[measure].name != NULL
             ? &measures_in_turns[measure]
             : &measures[measure];
}

/* One measure, or else the damage from one source, over the first fights of a batch. */
typedef struct {
  const MsBatch *batch;
  guint n_fights;
  Term (*term)(const MsRecord *record);
  const float *damage; /* the source's in fight 0; NULL when the batch has no such source */
  guint n_sources;
  Term sum;
  guint samples; /* the fights that count */
} Ratio;

static Term ratio_term(const Ratio *ratio, guint fight) {
  if (ratio->term != NULL)
    return ratio->term(&ratio->batch->records[fight]);
  return (Term){ratio->damage != NULL ? ratio->damage[(gsize)fight * ratio->n_sources] : 0, 1};
}

static Ratio summed(Ratio ratio) {
  for (guint i = 0; i < ratio.n_fights; i++) {
    Term term = ratio_term(&ratio, i);
    ratio.sum.above += term.above;
    ratio.sum.below += term.below;
    ratio.samples += term.below > 0;
  }
  return ratio;
}

static Ratio measure_ratio(MsMeasure measure, const MsBatch *batch, guint n_fights) {
  return summed(
      (Ratio){batch, n_fights, define(measure, ms_snapshot_timing(batch->snapshot))->term});
}

static double ratio_value(const Ratio *ratio) {
  return ratio->sum.below > 0 ? ratio->sum.above / ratio->sum.below : NAN;
}

/* How far one fight pulls the ratio. The squares of the pulls add up to its variance. */
static double pull(const Ratio *ratio, double value, guint fight) {
  Term term = ratio_term(ratio, fight);
  return (term.above - value * term.below) / ratio->sum.below;
}

/* `a` alone if `b` is NULL, else `a` minus `b`. */
static MsEstimate estimate_ratios(const Ratio *a, const Ratio *b) {
  double a_value = ratio_value(a), b_value = b != NULL ? ratio_value(b) : 0, squares = 0;
  if (isnan(a_value - b_value))
    return ms_estimate_none();
  if (!a->batch->random && (b == NULL || !b->batch->random))
    return ms_estimate_exact(a_value - b_value);

  for (guint i = 0; i < a->n_fights; i++) {
    double net = pull(a, a_value, i) - (b != NULL ? pull(b, b_value, i) : 0);
    squares += net * net;
  }
  guint samples = b != NULL ? MIN(a->samples, b->samples) : a->samples;
  return ms_estimate_around(a_value - b_value, squares * samples / MAX(samples - 1.0, 1), samples);
}

MsEstimate ms_measure_batch(MsMeasure measure, const MsBatch *batch) {
  Ratio ratio = measure_ratio(measure, batch, batch->n_fights);
  if (measures[measure].is_rate)
    return ms_estimate_share((guint)ratio.sum.above, batch->n_fights);
  return estimate_ratios(&ratio, NULL);
}

bool ms_batches_share_time_unit(const MsBatch *a, const MsBatch *b) {
  return (ms_snapshot_timing(a->snapshot) == MS_TIMING_REAL_TIME) ==
         (ms_snapshot_timing(b->snapshot) == MS_TIMING_REAL_TIME);
}

MsEstimate ms_measure_change(MsMeasure measure, const MsBatch *after, const MsBatch *before) {
  if (measures_in_turns[measure].name != NULL && !ms_batches_share_time_unit(after, before))
    return ms_estimate_none();
  guint n_fights = MIN(after->n_fights, before->n_fights);
  Ratio a = measure_ratio(measure, after, n_fights), b = measure_ratio(measure, before, n_fights);
  if (!measures[measure].is_rate)
    return estimate_ratios(&a, &b);

  guint gained = 0, lost = 0;
  for (guint i = 0; i < n_fights; i++) {
    double change = ratio_term(&a, i).above - ratio_term(&b, i).above;
    gained += change > 0;
    lost += change < 0;
  }
  if (!after->random && !before->random)
    return ms_estimate_exact(ratio_value(&a) - ratio_value(&b));
  return ms_estimate_share_change(gained, lost, n_fights);
}

static Ratio damage_ratio(const MsBatch *batch, guint n_fights, const char *name,
                          MsDamageSourceKind kind) {
  const MsSnapshot *snapshot = batch->snapshot;
  Ratio ratio = {batch, n_fights, .n_sources = ms_snapshot_n_sources(snapshot)};
  for (guint i = 0; i < ratio.n_sources; i++)
    if (ms_source_kind(snapshot, i) == kind &&
        g_str_equal(ms_snapshot_source(snapshot, i)->name, name))
      ratio.damage = &batch->fight_damage[i];
  return summed(ratio);
}

MsEstimate ms_measure_damage_change(guint source, const MsBatch *after, const MsBatch *before) {
  guint n_fights = MIN(after->n_fights, before->n_fights);
  const char *name = ms_snapshot_source(after->snapshot, source)->name;
  MsDamageSourceKind kind = ms_source_kind(after->snapshot, source);
  Ratio a = damage_ratio(after, n_fights, name, kind);
  Ratio b = damage_ratio(before, n_fights, name, kind);
  return estimate_ratios(&a, &b);
}

const char *ms_measure_name(MsMeasure measure, MsTiming timing) {
  return define(measure, timing)->name;
}

const char *ms_measure_title(MsMeasure measure, MsTiming timing) {
  return _(define(measure, timing)->title);
}

const char *ms_measure_title_of(MsMeasure measure, MsTiming timing, bool is_run) {
  if (is_run && measure == MS_MEASURE_WIN_RATE)
    return _("Clear rate");
  if (is_run && measure == MS_MEASURE_SECONDS)
    return timing == MS_TIMING_REAL_TIME ? _("Time to clear") : _("Rounds to clear");
  return ms_measure_title(measure, timing);
}

const char *ms_measure_unit(MsMeasure measure, MsTiming timing) {
  const char *unit = define(measure, timing)->unit;
  return unit != NULL ? _(unit) : "";
}

bool ms_measure_is_fraction(MsMeasure measure) {
  return measures[measure].is_rate || measure == MS_MEASURE_HP_LOST_SHARE;
}

bool ms_measures_show_healing(const MsEstimate *all) {
  return all[MS_MEASURE_DAMAGE_TAKEN].value > all[MS_MEASURE_HP_LOST].value * 1.001 + 0.05;
}

bool ms_measure_is_income(MsMeasure measure) {
  return measure == MS_MEASURE_EXPERIENCE || measure == MS_MEASURE_VALUE;
}

double ms_measure_shown(MsMeasure measure, double value) {
  return ms_measure_is_fraction(measure) ? value * 100 : value;
}

double ms_measure_figure(MsMeasure measure, double value) {
  double shown = ms_measure_shown(measure, value);
  return ms_measure_is_fraction(measure) && value > 0 && value < 1 ? CLAMP(shown, 0.0001, 99.9999)
                                                                   : shown;
}

static char *dup_number(double shown, int decimals) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  const char format[] = {'%', '.', (char)('0' + decimals), 'f', '\0'};
  return g_strdup(g_ascii_formatd(text, sizeof text, fabs(shown) < 1e15 ? format : "%.3g", shown));
}

char *ms_measure_dup_text(MsMeasure measure, MsTiming timing, double value) {
  if (isnan(value))
    return g_strdup("–");
  double shown = ms_measure_figure(measure, value);
  bool whole = shown == 0 || (fabs(shown) >= 100 && measure != MS_MEASURE_SECONDS);
  g_autofree char *number =
      dup_number(shown, whole                             ? 0
                        : ms_measure_is_fraction(measure) ? ms_percent_decimals(shown)
                                                          : 1);
  return g_strconcat(number, ms_measure_unit(measure, timing), NULL);
}

char *ms_measure_dup_phrase(MsMeasure measure, MsTiming timing, double value) {
  g_autofree char *text = ms_measure_dup_text(measure, timing, value);
  if (measure != MS_MEASURE_SECONDS || timing == MS_TIMING_REAL_TIME || isnan(value))
    return g_steal_pointer(&text);
  return g_strdup_printf(_("%s rounds"), text);
}

char *ms_percent_dup_text(double fraction) {
  return ms_measure_dup_text(MS_MEASURE_WIN_RATE, MS_TIMING_REAL_TIME, fraction);
}

char *ms_amount_dup_text(double amount) {
  return ms_measure_dup_text(MS_MEASURE_HP_LOST, MS_TIMING_REAL_TIME, amount);
}

char *ms_measure_dup_interval(MsMeasure measure, MsTiming timing, MsEstimate estimate) {
  g_autofree char *low = ms_measure_dup_text(measure, timing, estimate.low < 0 ? 0 : estimate.low);
  g_autofree char *high = ms_measure_dup_text(measure, timing, estimate.high);
  return g_strdup_printf(_("%s to %s"), low, high);
}

static char *dup_difference(double shown) {
  return dup_number(shown, shown >= 100 || shown == 0 ? 0 : shown >= 0.095 ? 1 : 2);
}

char *ms_measure_dup_margin(MsMeasure measure, MsEstimate estimate) {
  double margin = ms_measure_shown(measure, ms_estimate_margin(estimate));
  if (!(margin > 1e-9))
    return g_strdup("");
  g_autofree char *number = dup_difference(MAX(margin, 0.01));
  return g_strconcat("±", number, NULL);
}

bool ms_measure_change_is_nil(MsMeasure measure, MsEstimate change) {
  return fabs(ms_measure_shown(measure, change.value)) < 0.005;
}

bool ms_measure_change_stands_out(MsMeasure measure, MsEstimate change) {
  return ms_estimate_is_clear(change) && !ms_measure_change_is_nil(measure, change);
}

char *ms_measure_dup_change(MsMeasure measure, MsEstimate change) {
  if (!ms_estimate_is_known(change))
    return g_strdup("–");
  double shown =
      ms_measure_change_is_nil(measure, change) ? 0 : ms_measure_shown(measure, change.value);
  g_autofree char *size = dup_difference(fabs(shown));
  g_autofree char *margin = ms_measure_dup_margin(measure, change);
  const char *sign = shown > 0 ? "+" : shown < 0 ? "−" : "";
  return g_strconcat(sign, size, *margin != '\0' ? " " : "", margin, NULL);
}
