/* What could be typed next in a cell. */
#pragma once

#include "model/cell.h"

enum { MS_MAX_OFFERS = 50 };

typedef struct {
  char *label;
  char *insert; /* with any quotes, brackets or opening parenthesis */
  char *detail; /* translated; may be NULL */
} MsOffer;

typedef struct {
  guint start, end; /* the bytes of the text that an offer replaces */
  GArray *offers;   /* MsOffer, best first; may be empty */
  bool exact;       /* the first offer is just what is typed already */
} MsCompletion;

/* Completes the word at byte `caret`: a reference, a choice, a list's item, true or false, a
 * colour, and in a formula a column, a function, or a quoted name. Outside formulas an empty word
 * offers everything. `row` is the cell's, or MS_NO_ROW; a row is not offered as its own ancestor.
 */
MsCompletion *ms_completion_new(const MsColumn *column, MsRow row, const char *text, guint caret);
void ms_completion_free(MsCompletion *completion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCompletion, ms_completion_free)
