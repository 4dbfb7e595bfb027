/* The fight being watched: who is in it, which of its fights it is, and how it is being played. It
 * does nothing by itself; whoever shows it says where the cursor is and how much time has
 * passed. */
#pragma once

#include "fight/realtime/step-timing.h"
#include "model/edit.h"
#include "watch/command-menu.h"
#include "watch/subject.h"

/* Signals, all without arguments:
 *   "loaded"    there is another scene, or none
 *   "moved"     the scene is at another tick, or more of it is known
 *   "changed"   it was paused or resumed, or its speed or steering changed
 *   "asked"     the menu of commands has opened, changed or closed */
#define MS_TYPE_PLAYBACK (ms_playback_get_type())
G_DECLARE_FINAL_TYPE(MsPlayback, ms_playback, MS, PLAYBACK, GObject)

#define MS_FIRST_FIGHT ((guint64)0)

MsPlayback *ms_playback_new(MsDocument *document);
MsDocument *ms_playback_document(MsPlayback *self);

/* Catches up with the cursor and the document. After an edit that changes the fight, a playing
 * fight starts again with the same luck, and a paused one or a preview stays at its moment. */
void ms_playback_follow(MsPlayback *self, MsTable *table, MsRow row, const GArray *selected);

const MsSubject *ms_playback_subject(MsPlayback *self);

/* Without the dropped breeds. It borrows from the playback until "loaded". */
MsMatchup ms_playback_matchup(MsPlayback *self);

/* NULL when there is no subject or its fight cannot run. Valid until "loaded". */
const MsScene *ms_playback_scene(MsPlayback *self);

/* Why the fight cannot run, or NULL. `cause` gets the cell to mend; its column may be NULL. */
const char *ms_playback_failure(MsPlayback *self, MsPlace *cause);

/* A fault, the stage of a run, the reason for a timeout, or how the subject differs from what is
 * selected; or NULL. */
char *ms_playback_dup_remark(MsPlayback *self);

/* NULL unless the scene is a preview. Valid until "loaded". */
const MsPatternTiming *ms_playback_timing(MsPlayback *self);

/* Valid until "loaded". */
const char *ms_playback_player_name(MsPlayback *self);

/* The player and level for every subject, as a match-up without rows. A player that is deleted or
 * made abstract gives way to each row's own. */
void ms_playback_set_opponent(MsPlayback *self, const MsMatchup *opponent);

guint64 ms_playback_seed(MsPlayback *self);
guint64 ms_playback_number(MsPlayback *self);
void ms_playback_set_seed(MsPlayback *self, guint64 seed);

/* Plays that fight, or run, from its start, and stops at its end. Otherwise one fight follows
 * another. */
void ms_playback_show_fight(MsPlayback *self, guint64 number);
void ms_playback_next_fight(MsPlayback *self);

/* Plays the same fight from its start, without the keys pressed and the breeds dropped. */
void ms_playback_restart(MsPlayback *self);

bool ms_playback_is_paused(MsPlayback *self);
void ms_playback_set_paused(MsPlayback *self, bool paused);
double ms_playback_speed(MsPlayback *self);
void ms_playback_set_speed(MsPlayback *self, double speed);

/* Lets that much real time pass, and looks a little further ahead. Returns whether there is any
 * point in calling again before the next signal. */
bool ms_playback_advance(MsPlayback *self, double seconds);

/* Pauses at that tick, until the subject changes. */
void ms_playback_seek(MsPlayback *self, int tick);

typedef enum {
  MS_STRIDE_SHORT, /* a tick, or an action */
  MS_STRIDE_LONG,  /* a second, or to the end of a round */
  MS_STRIDE_FIGHT, /* to the start of a run's fight */
} MsStride;

/* Likewise. The next action is acted out before it stands still. */
void ms_playback_step(MsPlayback *self, MsStride stride, bool forwards);

/* The seconds since the scene's tick, for ms_board_new() and ms_motions_new(). */
double ms_playback_age(MsPlayback *self);

/* In real time, adds a breed to the fight at the present tick. Fails if it cannot fight, or the
 * fight is over. */
bool ms_playback_drop(MsPlayback *self, MsRow breed, MsPoint at, GError **error);

/* Whether keys, commands or drops make this fight differ from the batch's fight of the same
 * number. */
bool ms_playback_is_altered(MsPlayback *self);

/* Taking the controls starts the fight again; giving them up lets the simulated player go on. */
bool ms_playback_is_steered(MsPlayback *self);
void ms_playback_set_steered(MsPlayback *self, bool steered);

/* Says which keys are held. A button counts for at least one tick, however briefly it was down. */
void ms_playback_hold(MsPlayback *self, const MsControls *controls);

/* The member that the keys drive: the one last set or, while that is dead, the first that lives. */
MsUnitId ms_playback_member(MsPlayback *self);
void ms_playback_set_member(MsPlayback *self, MsUnitId member);

/* In turns, taking the controls makes the fight wait at a menu for each choice of each member. This
 * is NULL while it does not, and valid until "asked" or "loaded". */
const MsCommandMenu *ms_playback_menu(MsPlayback *self);
void ms_playback_move_in_menu(MsPlayback *self, bool forwards);
void ms_playback_pick(MsPlayback *self, guint line);

/* Lets the member make this one choice itself. */
void ms_playback_leave_choice(MsPlayback *self);

/* Goes back from the targets to the skills, or else undoes the last command. */
bool ms_playback_can_take_back(MsPlayback *self);
void ms_playback_take_back(MsPlayback *self);

/* Between menus, cuts the present action short. */
void ms_playback_hurry(MsPlayback *self);
