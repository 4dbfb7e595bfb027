#include "sim/stall.h"

#include <glib/gi18n.h>

static bool is_recent(const MsFight *fight, int after) {
  return after > fight->state.played / 2;
}

static bool has_young(const MsFight *fight) {
  MsUnitSpan monsters = ms_enemies(fight, MS_SIDE_PLAYER);
  for (const MsUnit *monster = monsters.first; monster < monsters.end; monster++)
    if (is_recent(fight, monster->born))
      return true;
  return false;
}

/* Whether the living monsters have got back most of what they have lost. */
static bool is_outhealed(const MsFight *fight) {
  MsUnitSpan monsters = ms_enemies(fight, MS_SIDE_PLAYER);
  double missing = 0;
  for (const MsUnit *monster = monsters.first; monster < monsters.end; monster++)
    missing += (double)(monster->stats->hp - monster->hp);
  return fight->state.traces.healed > missing;
}

MsStall ms_fight_find_stall(const MsFight *fight) {
  const MsTraces *traces = &fight->state.traces;
  const MsUnit *player = ms_player(fight);
  const MsBehaviour *behaviour = &player->stats->machine->behaviour;
  if (player->state == MS_STATE_RETREAT && player->hp < player->stats->low_hp)
    return MS_STALL_FLEEING;
  if (is_recent(fight, traces->after_harm))
    return has_young(fight)      ? MS_STALL_SPAWNING
           : is_outhealed(fight) ? MS_STALL_HEALING
                                 : MS_STALL_SLOW;
  if (is_recent(fight, traces->after_blow))
    return MS_STALL_HARMLESS;
  if (!ms_behaviour_has_state(behaviour, MS_STATE_ATTACK) &&
      !ms_behaviour_has_state(behaviour, MS_STATE_CAST))
    return MS_STALL_PASSIVE;
  if (player->state == MS_STATE_DODGE || is_recent(fight, traces->after_shying))
    return MS_STALL_DODGING;
  if (player->gap > MAX(player->stats->sight_ring, player->stats->range_ring))
    return MS_STALL_UNSEEN;
  return player->gap > player->stats->range_ring ? MS_STALL_OUT_OF_RANGE : MS_STALL_PASSIVE;
}

const char *ms_stall_describe(MsStall stall) {
  static const char *const SENTENCES[MS_N_STALLS] = {
      [MS_STALL_SLOW] = N_("The player is still wearing the monsters down."),
      [MS_STALL_SPAWNING] = N_("The dead keep leaving more monsters."),
      [MS_STALL_HEALING] = N_("The monsters heal most of the damage that they take."),
      [MS_STALL_HARMLESS] = N_("The player’s hits miss or do no damage."),
      [MS_STALL_FLEEING] = N_("The player is below its flee_hp, and keeps running away."),
      [MS_STALL_DODGING] = N_("Hazards keep the player from getting to attack."),
      [MS_STALL_UNSEEN] = N_("No monster is within the player’s sight."),
      [MS_STALL_OUT_OF_RANGE] = N_("The player does not get within range of a monster."),
      [MS_STALL_PASSIVE] = N_("The player does not attack."),
  };
  return stall == MS_STALL_NONE ? NULL : _(SENTENCES[stall]);
}
