#include "sim/timing.h"

#include "sim/escape.h"
#include "sim/threats.h"

/* The hazards that a step has cast in the tick just played. */
static GPtrArray *find_cast(const MsFight *fight, const MsStep *step) {
  const MsHazards *hazards = &fight->hazards[MS_SIDE_MONSTERS];
  GPtrArray *cast = g_ptr_array_new();
  for (guint i = 0; i < hazards->length; i++)
    if (hazards->items[i].step == step)
      g_ptr_array_add(cast, &hazards->items[i]);
  return cast;
}

/* The tick at which they first hit the dummy, or MS_NEVER. The one that does is put first. */
static int find_impact(const MsFight *fight, GPtrArray *cast) {
  const MsUnit *dummy = ms_player(fight);
  int now = fight->state.now, first = MS_NEVER;
  for (guint i = 0; i < cast->len; i++) {
    const MsHazard *hazard = g_ptr_array_index(cast, i);
    if (ms_threat_clearance(hazard, now, dummy->leg.from, dummy->stats->radius) > 0)
      continue;
    int impact = ms_threat_impact(hazard, now, dummy->leg.from, dummy->stats->radius);
    if (impact < first) {
      first = impact;
      cast->pdata[i] = cast->pdata[0];
      cast->pdata[0] = (gpointer)hazard;
    }
  }
  return first;
}

/* How many ticks the walk out takes, or MS_NEVER. */
static int time_walk(const MsFight *fight, const GPtrArray *cast) {
  const MsUnit *dummy = ms_player(fight);
  MsPoint exit;
  if (dummy->speed <= 0 ||
      !ms_escape(fight, dummy, (const MsHazard *const *)cast->pdata, cast->len, &exit))
    return MS_NEVER;
  double ticks = ceil(ms_length(ms_subtract(exit, dummy->leg.from)) / dummy->speed);
  return (int)MIN(ticks, MS_LONGEST_TIME);
}

static int reaction_ticks(const MsRoll *reaction, gint64 each_die) {
  return MAX(ms_ticks((double)(reaction->bonus + reaction->dice * each_die) / 1000), 1);
}

static void judge(const MsFight *fight, const MsStep *step, MsStepTiming *timing) {
  g_autoptr(GPtrArray) cast = find_cast(fight, step);
  const MsStats *player = ms_player(fight)->stats;
  int impact = find_impact(fight, cast);
  if (impact == MS_NEVER)
    return;
  /* A jump or a parry is safe from its first tick, so it needs only the reaction. */
  int needed = 0;
  if (step->skill->parryable && player->parry > 0) {
    timing->escape = MS_ESCAPE_PARRY;
  } else if (step->skill->jumpable && player->jump > 0) {
    timing->escape = MS_ESCAPE_JUMP;
  } else {
    needed = time_walk(fight, cast);
    timing->escape = needed == MS_NEVER ? MS_ESCAPE_NONE : MS_ESCAPE_WALK;
  }
  if (timing->escape == MS_ESCAPE_NONE)
    return;
  int spare = impact - fight->state.now - needed;
  timing->spare_quick = ms_seconds(spare - reaction_ticks(&player->reaction, player->reaction.low));
  timing->spare_slow = ms_seconds(spare - reaction_ticks(&player->reaction, player->reaction.high));
}

static MsPatternTiming *list_steps(const MsPattern *pattern) {
  MsDefList steps = pattern->def.owned;
  MsPatternTiming *timing = g_malloc0(sizeof *timing + steps.length * sizeof *timing->steps);
  timing->n_steps = steps.length;
  timing->recovery = timing->end = timing->quiet = ms_seconds(pattern->recovery);
  for (guint i = 0; i < steps.length; i++) {
    const MsStep *step = MS_DEF_AT(MsStep, steps, i);
    timing->steps[i] =
        (MsStepTiming){ms_def_identity(&step->def)->row, ms_def_identity(&step->skill->def),
                       ms_seconds(step->time),           ms_seconds(step->time),
                       ms_seconds(step->skill->warning), ms_seconds(step->skill->duration)};
  }
  return timing;
}

MsPatternTiming *ms_snapshot_dup_timing(const MsSnapshot *preview) {
  g_return_val_if_fail(preview->preview, NULL);
  g_autoptr(MsFight) fight = ms_fight_new(preview);
  ms_fight_reset(fight, 1, 0);
  const MsStats *stats = ms_fight_is_on(fight)
                             ? fight->units[1].stats
                             : MS_DEF_AT(MsSlot, preview->encounter->def.owned, 0)->breed;
  const MsPattern *pattern = MS_DEF_AT(MsPattern, stats->patterns, 0);
  MsPatternTiming *timing = list_steps(pattern);

  guint n_seen = 0;
  while (n_seen < timing->n_steps &&
         ms_fight_run_until(fight, MAX(fight->state.next, fight->state.played) + 1)) {
    for (; n_seen < fight->units[1].n_fired; n_seen++) {
      MsStepTiming *step = &timing->steps[pattern->order[n_seen]];
      step->fires = ms_seconds(fight->state.now);
      judge(fight, MS_DEF_AT(MsStep, pattern->def.owned, pattern->order[n_seen]), step);
      timing->end = step->fires + timing->recovery;
      timing->quiet =
          MAX(timing->quiet, step->fires + MAX(step->warning + step->duration, timing->recovery));
    }
  }
  return timing;
}
