/* What the files of MsGrid share. Coordinates are the widget's unless said otherwise. */
#pragma once

#include "ui/grid/cell-entry.h"
#include "ui/grid/grid.h"
#include "ui/grid/text-cache.h"

/* In pixels. */
enum {
  MS_CELL_PADDING = 8,
  MS_INDENT = 14,
  MS_ICON_SIZE = 16,
  MS_BUTTON_WIDTH = 20, /* of the menu button in a header, and the picker or grip in a cell */
  MS_CHIP_PADDING = 7,
  MS_CHIP_GAP = 4,
  MS_MIN_FIELD_WIDTH = 28,
  MS_NEW_HEADER_WIDTH = 30,
};

typedef enum {
  MS_PART_NOTHING,
  MS_PART_CORNER,
  MS_PART_HEADER,
  MS_PART_HEADER_BUTTON,
  MS_PART_HEADER_EDGE,
  MS_PART_NEW_HEADER,
  MS_PART_ROW_NUMBER,
  MS_PART_CELL,
  MS_PART_EXPANDER,
  MS_PART_CHECK_BOX,
  MS_PART_PICKER_BUTTON,
  MS_PART_GRIP,
  MS_PART_FILL_HANDLE,
} MsPart;

typedef struct {
  MsPart part;
  MsSpot spot; /* the nearest cell */
} MsGridHit;

typedef enum {
  MS_DRAG_NONE,
  MS_DRAG_CELLS,
  MS_DRAG_ROWS,
  MS_DRAG_COLUMNS,
  MS_DRAG_WIDTH,
  MS_DRAG_FIELD,
  MS_DRAG_VALUE,
  MS_DRAG_FILL,
} MsDragKind;

typedef struct {
  MsDragKind kind;
  MsGridHit start;
  MsSpot first; /* the top left of the selection at the start */
  double start_x, start_y, x, y;
  bool begun; /* the pointer has moved far enough to mean it */
  int start_width;
  guint drop_field;
  guint scroll_tick;
} MsDrag;

/* A number being changed step by step. */
typedef struct {
  MsColumn *column;
  MsRow row;
  char *text; /* as typed at the start */
  double start, step;
  int n_steps;
  guint gesture;
} MsScrub;

typedef struct {
  bool active;
  bool in_place; /* begun with F2, so that arrows move the caret */
  MsColumn *column;
  MsRow row;
  char *untouched; /* the text at the start, if in place */
} MsTyping;

/* Where Enter goes after a run of Tabs: under the cell where the run began, though its row may have
 * moved into a family since. */
typedef struct {
  const MsField *field; /* NULL when there is no run */
  MsRow next_row;
} MsTabRun;

struct _MsGrid {
  GtkWidget parent_instance;
  MsWorkspace *workspace;
  MsView *view;
  MsScroll *scroll;
  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
  guint scroll_policies[2];
  bool allocating, reveal_pending;
  int last_height;

  MsTextCache *text_cache;
  int row_height, header_height, gutter_width;
  GArray *lefts;      /* int: where each field starts and the last ends, before scrolling */
  GHashTable *fitted; /* MsField to the width that suits its content */
  guint first_pinned; /* fields from here on stay at the right edge */
  guint pinned_end;   /* and those from here on come in sight only at the end of the scroll */
  guint last_own;     /* the field that the header of a new column follows */
  guint64 fitted_revision;
  MsScroll fitted_scroll;
  bool measured, just_typed;

  MsCellEntry *entry; /* always has the focus, and lies unseen over the cursor */
  GtkWidget *popover; /* the open menu or picker */
  char *announced;
  MsTyping typing;
  MsTabRun tab_run;
  bool shift_space; /* was the last key */
  MsGridHit hover;
  graphene_point_t pointer;
  bool pointing; /* the pointer has moved since the last key */
  MsDrag drag;
  MsScrub scrub;
  MsMark *before_drop; /* the selection, while a picture is dragged over the rows */
};

/* grid-widths.c */

/* Brings sizes up to date. It costs nothing until `measured` is cleared. */
void ms_grid_measure(MsGrid *self);
/* Makes room for what was typed into the cursor's row. Call it before the cursor moves on. */
void ms_grid_fit_typed(MsGrid *self);
int ms_grid_fit_field(MsGrid *self, const MsField *field);
bool ms_grid_cell_fits(MsGrid *self, MsSpot spot);

/* Whether it is the column of parents, shrunk for want of room. */
bool ms_grid_is_folded(MsGrid *self, guint field);

/* `width` is as shown, at the present zoom. */
void ms_grid_choose_width(MsGrid *self, const MsField *field, int width);

/* grid-geometry.c */

static inline int ms_grid_left(const MsGrid *self, guint field) {
  return g_array_index(self->lefts, int, field);
}

GdkRectangle ms_grid_new_header_area(MsGrid *self);
int ms_grid_field_x(MsGrid *self, guint field);
int ms_grid_field_width(MsGrid *self, guint field);
int ms_grid_line_y(MsGrid *self, guint line);
GdkRectangle ms_grid_cell_area(MsGrid *self, MsSpot spot);

/* The part of the widget in which cells scroll both ways. */
GdkRectangle ms_grid_scrolling_area(MsGrid *self);
guint ms_grid_line_at(MsGrid *self, double y);
guint ms_grid_field_at(MsGrid *self, double x);
guint ms_grid_lines_per_page(MsGrid *self);

/* How far the first field's text is pushed in by the tree. */
int ms_grid_indent(MsGrid *self, MsRow row);

/* The room that a name makes for its row's picture; 0 in a table without any. */
int ms_grid_picture_width(MsGrid *self);
MsGridHit ms_grid_hit(MsGrid *self, double x, double y);

/* The control that the cursor's cell offers: MS_PART_PICKER_BUTTON, _GRIP or _NOTHING. */
MsPart ms_grid_cursor_control(MsGrid *self);

/* The last cell of a selection that is one rectangle of rows; false for any other. */
bool ms_grid_fill_corner(MsGrid *self, MsSpot *corner);

/* grid.c */

void ms_grid_scroll_to(MsGrid *self, MsSpot spot);

/* Scrolls to a cell, and returns what is in sight of it. A popover must point at nothing else, as
 * GTK cannot place one that points off the screen. */
GdkRectangle ms_grid_reveal_cell(MsGrid *self, MsSpot spot);
void ms_grid_scroll_by(MsGrid *self, double x, double y);
void ms_grid_refresh(MsGrid *self);
void ms_grid_show_popover(MsGrid *self, GtkWidget *popover, GdkRectangle at);

/* grid-paint.c */

void ms_grid_paint(MsGrid *self, GtkSnapshot *snapshot);

/* grid-typing.c */

void ms_grid_init_typing(MsGrid *self);
void ms_grid_start_typing(MsGrid *self, bool select_text);

/* False if the text was refused, in which case typing goes on. */
bool ms_grid_finish_typing(MsGrid *self, bool whole_selection);
void ms_grid_cancel_typing(MsGrid *self);
void ms_grid_clear_selection(MsGrid *self);

/* Flips the selected check boxes; false if the cursor is on none. */
bool ms_grid_toggle(MsGrid *self);

/* grid-scrub.c */

/* Changes the cursor's number to so many steps from where it began, all in one undo step. */
bool ms_grid_begin_scrub(MsGrid *self);
void ms_grid_scrub_to(MsGrid *self, int n_steps);
void ms_grid_end_scrub(MsGrid *self, bool keep);

/* grid-keys.c and grid-actions.c */

void ms_grid_init_keys(MsGrid *self);
void ms_grid_install_shortcuts(GtkWidgetClass *class);
void ms_grid_install_actions(GtkWidgetClass *class);

/* grid-pointer.c, grid-hover.c and grid-drop.c */

void ms_grid_init_drop(MsGrid *self);
void ms_grid_init_pointer(MsGrid *self);
void ms_grid_init_hover(MsGrid *self);
void ms_grid_select_hit(MsGrid *self, MsGridHit hit, GdkModifierType modifiers);

/* grid-drag.c */

void ms_grid_update_drag(MsGrid *self, double x, double y); /* from where it began */
void ms_grid_end_drag(MsGrid *self);
void ms_grid_cancel_drag(MsGrid *self);
guint ms_grid_lines_dragged_past_end(MsGrid *self); /* by the fill handle */

/* grid-menu.c */

void ms_grid_show_cell_menu(MsGrid *self, GdkRectangle at);
void ms_grid_show_header_menu(MsGrid *self);
void ms_grid_show_picker(MsGrid *self);
void ms_grid_show_ticks(MsGrid *self);

/* new-header.c */

void ms_grid_start_new_header(MsGrid *self);
