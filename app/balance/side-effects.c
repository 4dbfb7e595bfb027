#include "balance/side-effects.h"

#include "balance/fitting-private.h"

#include <glib/gi18n.h>

static GArray *const NO_CELLS[MS_MAX_FIT_COLUMNS];

/* Why the row now misses its targets, if it met them before; else NULL. */
static char *dup_new_miss(const MsFitSetup *old_setup, const MsFitSetup *setup,
                          const MsFitRow *row) {
  g_autoptr(MsFitSearch) before = ms_fit_search_new(old_setup, row, NO_CELLS);
  g_autoptr(MsFitSearch) after = ms_fit_search_new(setup, row, NO_CELLS);
  if (ms_fit_search_hash(before) == ms_fit_search_hash(after) ||
      ms_fit_search_suits(after, MS_FIT_PRESENT_VALUES) || !ms_fit_search_meets(before))
    return NULL;
  MsFitState state = {0};
  char *reason = NULL;
  ms_fit_search_judge(after, &state, &reason);
  g_clear_pointer(&state.summary, ms_summary_free);
  return reason;
}

static void find_of_kind(GArray *effects, const MsSideEffectPlan *plan, MsMatchupKind kind,
                         MsWork *work) {
  MsFitSetup setup = {plan->after, plan->opponent, plan->seed, plan->fights, work};
  setup.matchup.kind = kind;
  MsFitSetup old_setup = setup;
  old_setup.document = plan->before;
  const MsTable *table = ms_matchup_table(&setup.matchup, setup.document);
  g_autofree bool *is_intended = ms_rows_dup_mask(
      table, plan->intended.rows, kind == plan->intended.kind ? plan->intended.n_rows : 0);
  for (guint i = 0; i < ms_table_n_rows(table) && !ms_work_is_cancelled(work, NULL); i++) {
    MsFitRow row = ms_fit_row_with_targets(table, ms_table_row(table, i));
    if (row.targets == 0 || is_intended[row.row])
      continue;
    MsSideEffect effect = {ms_table_kind(table), row.row,
                           .reason = dup_new_miss(&old_setup, &setup, &row)};
    if (effect.reason == NULL)
      continue;
    effect.name = ms_row_dup_label(table, row.row);
    g_array_append_val(effects, effect);
  }
}

void ms_side_effects_find(GArray *effects, const MsSideEffectPlan *plan, MsWork *work) {
  for (MsMatchupKind kind = MS_MATCHUP_BREEDS; kind <= MS_MATCHUP_RUN; kind++)
    find_of_kind(effects, plan, kind, work);
}

static void clear_side_effect(gpointer data) {
  const MsSideEffect *effect = data;
  g_free(effect->name);
  g_free(effect->reason);
}

GArray *ms_side_effects_new(void) {
  GArray *effects = g_array_new(false, false, sizeof(MsSideEffect));
  g_array_set_clear_func(effects, clear_side_effect);
  return effects;
}

char *ms_side_effects_dup_headline(const GArray *effects) {
  return g_strdup_printf(ngettext("This takes %u other row off target.",
                                  "This takes %u other rows off target.", effects->len),
                         effects->len);
}

json_t *ms_side_effects_to_json(const GArray *effects) {
  json_t *json = json_array();
  for (guint i = 0; i < effects->len; i++) {
    const MsSideEffect *effect = &g_array_index(effects, MsSideEffect, i);
    json_array_append_new(json,
                          json_pack("{ss ss ss}", "table", ms_schema_table(effect->table)->name,
                                    "name", effect->name, "reason", effect->reason));
  }
  return json;
}
