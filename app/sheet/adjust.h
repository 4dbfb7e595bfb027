/* Changing many numbers by the same amount, without flattening formulas or inheritance. */
#pragma once

#include "sheet/range.h"

typedef struct {
  char sign; /* one of + - * / */
  double amount;
} MsAdjustment;

/* Reads "+10", "-2.5", "*1.1", "x2", "/2" or "+10%". */
bool ms_adjustment_parse(const char *text, MsAdjustment *adjustment, GError **error);

/* An int, number, roll or band adjusted, as typed; NULL where that has no such result. */
char *ms_value_dup_adjusted(MsValue value, MsAdjustment adjustment);

/* What the cell must hold to be adjusted: a plain value changed, a formula wrapped, or an inherited
 * value built on with `inherited`. NULL when it holds nothing that can be adjusted. */
char *ms_cell_dup_adjusted(const MsColumn *column, MsRow row, MsAdjustment adjustment);

/* What adjusting a range would do. A cell that inherits or is computed from another selected cell
 * follows that one, and is not adjusted a second time. */
typedef struct {
  guint n_changed;     /* selected cells that are typed into */
  guint n_descendants; /* rows, selected or not, with a cell that follows one of those */
  MsPlace first;       /* one of the changed cells, if there are any */
} MsAdjustPreview;

MsAdjustPreview ms_range_preview_adjustment(const MsRange *range);
void ms_edit_adjust(MsEdit *edit, const MsRange *range, MsAdjustment adjustment);

/* A round step of about a hundredth of an int or a number. */
double ms_value_nudge(MsValue value);
