/* A solution in words and as JSON. */
#include "balance/solve.h"

#include "balance/summary.h"
#include "balance/target-band.h"
#include "base/number.h"

#include <glib/gi18n.h>

enum { MOST_NAMED_SIDE_EFFECTS = 4, MOST_NAMED_FOLLOWERS = 3 };

static char *dup_verdict(const MsSolution *solution) {
  char value[MS_NUMBER_TEXT_SIZE];
  ms_number_format(solution->answer.value, value);
  g_autofree char *target =
      ms_measure_dup_phrase(solution->measure, solution->before->timing, solution->target);
  g_autofree char *result = ms_measure_dup_phrase(solution->measure, solution->before->timing,
                                                  solution->answer.result.value);
  g_autofree char *fresh = ms_measure_dup_phrase(solution->measure, solution->before->timing,
                                                 solution->fresh.result.value);
  if (solution->meet_targets && solution->aimed_miss == NULL)
    return g_strdup(_("Every target is met already."));
  if (solution->meet_targets && !solution->matters)
    return g_strdup(_("This cell has no part in the fight."));
  if (solution->meet_targets && !solution->reached &&
      solution->answer.value == solution->start.value)
    return g_strdup(_("No other value of this cell comes nearer."));
  if (solution->reached ||
      (solution->meet_targets && ms_estimate_is_known(solution->answer.result)))
    return g_strdup_printf(_("%s gives %s, and %s on fresh seeds."), value, result, fresh);
  if (!solution->matters)
    return g_strdup_printf(_("%s cannot be reached: this cell has no part in the fight."), target);
  if (!ms_estimate_is_known(solution->answer.result))
    return g_strdup_printf(_("%s cannot be reached: the player never wins."), target);
  return g_strdup_printf(
      _("%s cannot be reached with this cell. The nearest is %s, at %s (%s on fresh seeds)."),
      target, result, value, fresh);
}

static void append_side_effects(GString *text, const GArray *effects) {
  g_autofree char *headline = ms_side_effects_dup_headline(effects);
  g_string_append_printf(text, "\n⚠ %s", headline);
  for (guint i = 0; i < MIN(effects->len, MOST_NAMED_SIDE_EFFECTS); i++) {
    const MsSideEffect *effect = &g_array_index(effects, MsSideEffect, i);
    g_string_append_printf(text, "\n%s: %s", effect->name, effect->reason);
  }
  if (effects->len > MOST_NAMED_SIDE_EFFECTS)
    g_string_append_printf(text, "\n… (+%u)", effects->len - MOST_NAMED_SIDE_EFFECTS);
}

static void append_followers(GString *text, const GArray *followers) {
  for (guint i = 0; i < MIN(followers->len, MOST_NAMED_FOLLOWERS); i++) {
    const MsFollower *follower = &g_array_index(followers, MsFollower, i);
    g_autofree char *title = ms_follower_dup_title(follower);
    g_autofree char *moves = ms_moves_dup_text(follower->moves);
    g_string_append_printf(text, "\n%s: %s", title, moves);
  }
  if (followers->len > MOST_NAMED_FOLLOWERS)
    g_string_append_printf(text, "\n… (+%u)", followers->len - MOST_NAMED_FOLLOWERS);
}

char *ms_solution_dup_text(const MsSolution *solution) {
  GString *text = g_string_new(NULL);
  if (solution->aimed_miss != NULL) {
    g_string_append_printf(text, _("As it is, %s"), solution->aimed_miss);
    g_string_append_c(text, '\n');
  }
  g_autofree char *verdict = dup_verdict(solution);
  g_string_append(text, verdict);
  if (solution->answer.value != solution->start.value && solution->misses[0] != NULL) {
    g_autofree char *misses = g_strjoinv(" ", solution->misses);
    g_string_append_c(text, '\n');
    g_string_append_printf(text, _("With that value, %s"), misses);
  }
  if (solution->disarmed[0] != NULL) {
    g_autofree char *titles = g_strjoinv(", ", solution->disarmed);
    g_string_append(text, "\n⚠ ");
    g_string_append_printf(text, _("With that value, no damage comes from %s."), titles);
  }
  if (solution->jumps)
    g_string_append_printf(text, "\n%s", ms_target_jump_advice(solution->measure));
  append_followers(text, solution->followers);
  if (solution->side_effects->len > 0)
    append_side_effects(text, solution->side_effects);
  return g_string_free(text, false);
}

static json_t *point_to_json(const MsSolvePoint *point) {
  if (point->fights == 0)
    return json_null();
  return json_pack("{so so si}", "value", ms_number_to_json(point->value), "result",
                   ms_estimate_to_json(point->result), "fights", point->fights);
}

json_t *ms_solution_to_json(const MsSolution *solution, MsDocument *document) {
  json_t *curve = json_array();
  for (guint i = 0; i < solution->curve->len; i++)
    json_array_append_new(curve, point_to_json(&g_array_index(solution->curve, MsSolvePoint, i)));
  json_t *json = ms_opponent_to_json(solution->before), *misses = json_array();
  for (char *const *miss = solution->misses; *miss != NULL; miss++)
    json_array_append_new(misses, json_string(*miss));
  json_object_update_new(
      json, json_pack("{so sb ss ss sf so so so so so so so}", "value",
                      ms_number_to_json(solution->answer.value), "reached", solution->reached,
                      "text", solution->text, "measure",
                      ms_measure_name(solution->measure, solution->before->timing), "target",
                      solution->target, "result", ms_estimate_to_json(solution->answer.result),
                      "fresh", ms_estimate_to_json(solution->fresh.result), "start",
                      point_to_json(&solution->start), "below", point_to_json(&solution->below),
                      "above", point_to_json(&solution->above), "curve", curve, "misses", misses));
  json_object_set_new(json, "followers", ms_followers_to_json(solution->followers));
  json_object_set_new(json, "side_effects", ms_side_effects_to_json(solution->side_effects));
  json_object_set_new(json, "cell", ms_cell_id_to_json(solution->cell, document));
  return json;
}
