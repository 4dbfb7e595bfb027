/* The search for the course that is likely to cost least. */
#pragma once

#include "fight/realtime/course-cost-private.h"

typedef enum {
  MS_CHOICE_STAND,
  MS_CHOICE_GO_ON,  /* straight to its wish */
  MS_CHOICE_DETOUR, /* to a point from which the way on is better */
  MS_CHOICE_ESCAPE, /* away from where it would be hit */
} MsChoiceKind;

typedef struct {
  MsOption option;
  MsChoiceKind kind;
  int threatened_at; /* when it would first be hit where it stands, or MS_NEVER */
  int needed_until;  /* the hazards that called for it are gone by then */
} MsChoice;

/* For a unit that would take `hits` if it stood. In a state of walking it may go on to its wish or
 * round what is in the way, and if it can dodge it may leave a spot where it would be hit. */
MsChoice ms_course_choose(MsThreats *threats, const MsForeseenHits *hits, MsWish wish,
                          double speed);
