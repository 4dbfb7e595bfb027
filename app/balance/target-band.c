#include "balance/target-band.h"

#include "base/number.h"
#include "model/cell.h"

#include <glib/gi18n.h>
#include <math.h>

static const char *const target_columns[MS_N_MEASURES] = {
    [MS_MEASURE_WIN_RATE] = "target_win",
    [MS_MEASURE_SECONDS] = "target_seconds",
    [MS_MEASURE_HP_LOST_SHARE] = "target_hp_lost",
};

MsColumn *ms_target_column(const MsTable *table, MsMeasure measure) {
  return target_columns[measure] != NULL ? ms_table_builtin_column(table, target_columns[measure])
                                         : NULL;
}

/* Luck never gives one number exactly. Only "always" and "never" are meant to the letter. */
static MsBand widen(MsBand band, MsMeasure measure) {
  bool is_percent = ms_measure_is_fraction(measure);
  if (band.low < band.high || (is_percent && (band.low <= 0 || band.low >= 100)))
    return band;
  double margin = is_percent ? 2 : band.low / 20;
  return (MsBand){ms_number_tidy(fmax(band.low - margin, 0)),
                  ms_number_tidy(fmin(band.low + margin, is_percent ? 100 : INFINITY))};
}

bool ms_target_band(const MsTable *table, MsRow row, MsMeasure measure, MsBand *band) {
  const MsColumn *column = ms_target_column(table, measure);
  MsValue value = column != NULL ? ms_cell_value(column, row) : MS_EMPTY;
  if (value.kind == MS_VALUE_BAND)
    *band = widen(*value.band, measure);
  return value.kind == MS_VALUE_BAND;
}

bool ms_matchup_target(const MsMatchup *matchup, MsDocument *document, MsMeasure measure,
                       MsBand *band) {
  if (matchup == NULL || matchup->n_rows != 1 || !ms_matchup_exists(matchup, document))
    return false;
  MsOpponent chosen = ms_matchup_opponent(matchup, document);
  MsOpponent own = ms_matchup_opponent(&(MsMatchup){matchup->kind, matchup->rows, 1}, document);
  return chosen.player == own.player && chosen.has_level == own.has_level &&
         chosen.level == own.level && chosen.highest_level == own.highest_level &&
         (own.has_level || chosen.level_choice == own.level_choice) &&
         ms_target_band(ms_matchup_table(matchup, document), matchup->rows[0], measure, band);
}

bool ms_table_has_targets(const MsTable *table) {
  return ms_target_column(table, MS_MEASURE_WIN_RATE) != NULL;
}

bool ms_target_is_possible(const MsTable *table) {
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    if (ms_target_column(table, measure) != NULL &&
        ms_column_n_filled(ms_target_column(table, measure)) > 0)
      return true;
  return false;
}

bool ms_row_has_target(const MsTable *table, MsRow row) {
  MsBand band;
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    if (ms_target_band(table, row, measure, &band))
      return true;
  return false;
}

GArray *ms_target_dup_rows(const MsTable *table) {
  GArray *rows = ms_table_dup_concrete_rows(table);
  guint kept = 0;
  for (guint i = 0; i < rows->len; i++)
    if (ms_row_has_target(table, g_array_index(rows, MsRow, i)))
      g_array_index(rows, MsRow, kept++) = g_array_index(rows, MsRow, i);
  return g_array_set_size(rows, kept);
}

bool ms_band_is_missed(MsBand band, MsMeasure measure, double value) {
  if (isnan(value))
    return true;
  double shown = ms_number_tidy(ms_measure_shown(measure, value));
  return shown < band.low || shown > band.high;
}

static void finding_clear(gpointer finding) {
  g_free((char *)((MsFinding *)finding)->message);
}

GArray *ms_findings_new(void) {
  GArray *findings = g_array_new(false, false, sizeof(MsFinding));
  g_array_set_clear_func(findings, finding_clear);
  return findings;
}

char *ms_band_dup_miss(MsBand band, MsMeasure measure, const MsSummary *summary) {
  g_autofree char *target = ms_value_dup_text((MsValue){.kind = MS_VALUE_BAND, .band = &band});
  double value = summary->measures[measure].value;
  if (isnan(value))
    return g_strdup_printf(
        summary->timing == MS_TIMING_REAL_TIME
            ? _("%s never wins, so there is no time to kill to compare with %s.")
            : _("%s never wins, so there are no rounds to win to compare with %s."),
        summary->opponent, target);
  g_autofree char *found = ms_measure_dup_phrase(measure, summary->timing, value);
  bool below = ms_measure_shown(measure, value) < band.low;
  if (measure == MS_MEASURE_WIN_RATE && ms_summary_is_run(summary))
    return g_strdup_printf(below ? _("%s clears %s of the runs, below the target of %s.")
                                 : _("%s clears %s of the runs, above the target of %s."),
                           summary->opponent, found, target);
  if (measure == MS_MEASURE_WIN_RATE)
    return g_strdup_printf(below ? _("%s wins %s of the fights, below the target of %s.")
                                 : _("%s wins %s of the fights, above the target of %s."),
                           summary->opponent, found, target);
  if (measure == MS_MEASURE_HP_LOST_SHARE)
    return g_strdup_printf(below ? _("%s loses %s of its hp, less than the target of %s.")
                                 : _("%s loses %s of its hp, more than the target of %s."),
                           summary->opponent, found, target);
  return g_strdup_printf(below ? _("%s wins in %s, sooner than the target of %s.")
                               : _("%s wins in %s, later than the target of %s."),
                         summary->opponent, found, target);
}

const char *ms_target_jump_advice(MsMeasure measure) {
  return measure == MS_MEASURE_WIN_RATE
             ? _("The win rate jumps over the target, because too little is left to chance. Give the monster or the player more variance, or aim at target_seconds or target_hp_lost instead.")
             : _("The result jumps over the target, because only whole hits count. Give the monster or the player more variance, or widen the target.");
}

void ms_target_judge(const MsTable *table, MsRow row, const MsSummary *summary, const char *failure,
                     GArray *findings) {
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++) {
    MsBand band;
    if (!ms_target_band(table, row, measure, &band))
      continue;
    MsFinding finding = {ms_target_column(table, measure), row};
    if (summary == NULL) {
      finding.message = g_strdup_printf(_("The target cannot be checked. %s"), failure);
      g_array_append_val(findings, finding);
      return;
    }
    if (ms_band_is_missed(band, measure, summary->measures[measure].value)) {
      g_autofree char *miss = ms_band_dup_miss(band, measure, summary);
      g_autofree char *timeouts = ms_summary_dup_timeouts(summary);
      finding.message = g_strjoin(" ", miss, timeouts, NULL);
      g_array_append_val(findings, finding);
    }
  }
}
