/* A fight in turns as it is acted out. The fight plays a whole turn in one tick; here its events
 * land one after another, over a second or two. `age` is how long that has gone on, in seconds, and
 * may be infinite. The last pose still tells what happened, so a paused turn can be read. */
#pragma once

#include "watch/scene.h"

/* A unit on the board. Each motion runs from 0 to 1. */
typedef struct {
  MsUnitView unit;  /* as the events that have landed leave it */
  double fading_hp; /* lost in this turn, and still marked on its bar */
  bool acts;        /* it is its turn */
  double lunge;     /* towards `aims_at`, and back to 0 */
  MsUnitId aims_at;
  double flinch, fall, entrance;
} MsBoardFigure;

enum { MS_MOST_NOTES = 3 }; /* of one unit; further hits add to the last */

/* An event that has landed, and has a note. */
typedef struct {
  MsEvent event;
  double age;
  guint slot, n_slots; /* among its unit's, counting those that are yet to land */
} MsBoardNote;

typedef struct {
  GArray *figures; /* MsBoardFigure, as the scene's units are ordered. A few of the fallen stay */
  GArray *notes;   /* MsBoardNote */
  char *headline;  /* "mage uses fire" */
  char *detail;    /* the arithmetic of the last hit to land; may be NULL */
  bool is_done;    /* every event has landed */
} MsBoard;

MsBoard *ms_board_new(const MsScene *scene, double age);
void ms_board_free(MsBoard *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsBoard, ms_board_free)

/* NULL if that unit is not on it. */
const MsBoardFigure *ms_board_figure(const MsBoard *self, MsUnitId id);

/* As the log has it: "orc", or "orc 3" in a fight that has several. */
char *ms_board_dup_name(const MsBoardFigure *figure);

/* How long the scene's tick takes to act out and to read; 0 if nothing happens in it. */
double ms_board_duration(const MsScene *scene);
