#include "balance/fit.h"

#include <glib/gi18n.h>
#include <math.h>

double ms_fit_state_result(const MsFitState *state, MsMeasure measure) {
  return state->summary != NULL ? state->summary->measures[measure].value : NAN;
}

char *ms_fit_dup_headline(const MsFit *fit) {
  guint fitted = fit->counts[MS_FIT_FITTED], met = fit->counts[MS_FIT_MET_ALREADY],
        unmet = fit->counts[MS_FIT_UNMET];
  GString *text = g_string_new(NULL);
  guint drastic = 0;
  for (guint i = 0; i < fit->rows->len; i++)
    drastic += g_array_index(fit->rows, MsFitRow, i).caution != NULL;
  if (fitted > 0 && drastic == 0)
    g_string_append_printf(text, ngettext("%u row is fitted. ", "%u rows are fitted. ", fitted),
                           fitted);
  else if (fitted > 0 && drastic == fitted)
    g_string_append_printf(text,
                           ngettext("%u row is fitted, by a drastic change. ",
                                    "%u rows are fitted, all by drastic changes. ", fitted),
                           fitted);
  else if (fitted > 0)
    g_string_append_printf(text,
                           ngettext("%u rows are fitted, %u of them by a drastic change. ",
                                    "%u rows are fitted, %u of them by drastic changes. ", drastic),
                           fitted, drastic);
  if (met > 0)
    g_string_append_printf(
        text,
        ngettext("%u row met its targets already. ", "%u rows met their targets already. ", met),
        met);
  if (unmet > 0)
    g_string_append_printf(
        text, ngettext("%u row cannot be fitted.", "%u rows cannot be fitted.", unmet), unmet);
  if (fit->side_effects->len > 0) {
    g_autofree char *others = ms_side_effects_dup_headline(fit->side_effects);
    g_string_append_printf(text, "%s%s", unmet > 0 ? " " : "", others);
  }
  return g_strchomp(g_string_free(text, false));
}

const char *ms_fit_measure_title(const MsFit *fit, MsMeasure measure) {
  return ms_measure_title_of(measure, fit->timing, fit->kind == MS_MATCHUP_RUN);
}

/* Takes both. */
static char *dup_change(char *before, char *after) {
  char *text =
      g_str_equal(before, after) ? g_strdup(after) : g_strconcat(before, " → ", after, NULL);
  g_free(before);
  g_free(after);
  return text;
}

static char *dup_value(double value) {
  return ms_move_dup_value(isnan(value) ? MS_EMPTY : MS_NUMBER(value));
}

char *ms_fit_dup_extent(MsBand extent) {
  g_autofree char *low = dup_value(extent.low), *high = dup_value(extent.high);
  return g_str_equal(low, high) ? g_strdup(low) : g_strconcat(low, "..", high, NULL);
}

char *ms_fit_dup_move(MsBand before, MsBand after) {
  return dup_change(ms_fit_dup_extent(before), ms_fit_dup_extent(after));
}

char *ms_fit_row_dup_values(const MsFitRow *row, guint column) {
  return ms_fit_dup_move(row->before.extents[column], row->after.extents[column]);
}

static char *dup_result(const MsFitState *state, MsMeasure measure, MsTiming timing) {
  return ms_measure_dup_text(measure, timing, ms_fit_state_result(state, measure));
}

char *ms_fit_row_dup_results(const MsFitRow *row, MsMeasure measure, MsTiming timing) {
  return dup_change(dup_result(&row->before, measure, timing),
                    dup_result(&row->after, measure, timing));
}

static json_t *state_to_json(const MsFit *fit, const MsFitRow *row, const MsFitState *state) {
  json_t *values = json_object(), *results = json_object();
  for (guint c = 0; c < fit->n_columns; c++)
    json_object_set_new(values, fit->columns[c], ms_number_to_json(state->values[c]));
  for (MsMeasure measure = 0; state->summary != NULL && measure < MS_N_MEASURES; measure++)
    if (ms_fit_row_has_target(row, measure))
      json_object_set_new(results, ms_measure_name(measure, fit->timing),
                          ms_estimate_to_json(state->summary->measures[measure]));
  return json_pack("{so so}", "values", values, "results", results);
}

json_t *ms_fit_to_json(const MsFit *fit) {
  static const char *const VERDICTS[MS_N_FIT_VERDICTS] = {"met_already", "fitted", "unmet"};
  json_t *rows = json_array(), *changes = json_array();
  for (guint i = 0; i < fit->rows->len; i++) {
    const MsFitRow *row = &g_array_index(fit->rows, MsFitRow, i);
    json_array_append_new(rows, json_pack("{ss ss so so ss? ss? ss?}", "name", row->name, "verdict",
                                          VERDICTS[row->verdict], "before",
                                          state_to_json(fit, row, &row->before), "after",
                                          state_to_json(fit, row, &row->after), "reason",
                                          row->reason, "caution", row->caution, "note", row->note));
  }
  for (guint i = 0; i < fit->changes->len; i++) {
    const MsFitChange *change = &g_array_index(fit->changes, MsFitChange, i);
    json_array_append_new(changes,
                          json_pack("{ss ss ss sb}", "cell", change->label, "old", change->old_text,
                                    "new", change->text, "shared", change->is_shared));
  }
  return json_pack("{so so so so}", "rows", rows, "changes", changes, "followers",
                   ms_followers_to_json(fit->followers), "side_effects",
                   ms_side_effects_to_json(fit->side_effects));
}
