#pragma once

#include "balance/worker.h"
#include "ui/grid/cell-entry.h"
#include "ui/grid/text-cache.h"
#include "ui/inspector/field-list.h"

enum { MS_FORM_MARGIN = 12, MS_FORM_PADDING = 7, MS_FORM_BUTTON = 24 };

/* A line, and one of its boxes. Box 0 edits every selected row. When those are several, a box for
 * each compared row follows. */
typedef struct {
  guint line, box;
} MsFormSpot;

typedef struct {
  int top, height;
  bool wide;          /* the value takes the whole line, so its source goes under it */
  bool has_note;      /* a second line, for that or a formula */
  bool stacked;       /* the compared rows lie under each other, each after its name */
  guint spare_lines;  /* in its boxes, so that compared lists have a line for each item */
  PangoLayout *words; /* its trouble or help, wrapped under those; or NULL */
} MsLineRoom;

struct _MsFieldList {
  MsPanel parent_instance;
  MsInspectorUse use;
  MsRowForm *form; /* between a change and the next refresh, its rows and columns may be gone */
  MsFormSpot cursor;
  MsColumn *column; /* the cursor's, to come back to in another row; NULL on a link */

  MsTextCache *text_cache;
  GArray *rooms; /* MsLineRoom */
  int width, label_width, line_height, header_height, total_height;
  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
  bool reveal_pending, allocating;

  MsCellEntry *entry;
  MsRange *typing; /* the cells that the entry's text is for; NULL at rest */
  char *untouched; /* the text that typing began with, until it is changed */
  GtkWidget *picker;
  MsRange *picking;

  MsWorker *worker;
  MsDocument *copy; /* for the worker, kept while the document stays the same */
  guint64 copy_revision;
  MsAppearances *appearances;
  guint appearances_line;
  bool appearances_stale;
};

static inline MsWorkspace *ms_field_list_workspace(MsFieldList *self) {
  return ms_panel_workspace(MS_PANEL(self));
}

/* field-list.c */

/* The cursor's line; NULL when there are none. */
const MsFormLine *ms_field_list_line(MsFieldList *self);
guint ms_field_list_n_boxes(const MsFieldList *self);

/* The row that a box shows; MS_NO_ROW for the box of several. */
MsRow ms_field_list_row(const MsFieldList *self, guint box);

/* Whether all that the form shows is still there. */
bool ms_field_list_is_sound(const MsFieldList *self);

/* Scrolls there, and takes the sheet's cursor along. */
void ms_field_list_move_to(MsFieldList *self, MsFormSpot spot);

/* field-list-geometry.c. Areas are in the widget, as it is scrolled. */

typedef enum {
  MS_FORM_PART_NOTHING,
  MS_FORM_PART_LABEL,
  MS_FORM_PART_BOX,
  MS_FORM_PART_PICKER,
  MS_FORM_PART_RESET,
  MS_FORM_PART_TARGET, /* a link, or a field's source */
} MsFormPart;

typedef struct {
  MsFormPart part;
  MsFormSpot spot;
} MsFormHit;

void ms_field_list_lay_out(MsFieldList *self);
guint ms_field_list_room_for_rows(const MsFieldList *self);
int ms_field_list_scroll(const MsFieldList *self);
GdkRectangle ms_field_list_line_area(const MsFieldList *self, guint line);
GdkRectangle ms_field_list_box_area(const MsFieldList *self, MsFormSpot spot);
GdkRectangle ms_field_list_reset_area(const MsFieldList *self, guint line);
GdkRectangle ms_field_list_source_area(const MsFieldList *self, guint line);
GdkRectangle ms_field_list_note_area(const MsFieldList *self, guint line);
MsFormHit ms_field_list_hit(const MsFieldList *self, int x, int y);

/* field-list-paint.c */

void ms_field_list_paint(MsFieldList *self, GtkSnapshot *snapshot);

/* field-list-typing.c. All act on the cursor's box, if it is a field's. */

void ms_field_list_init_typing(MsFieldList *self);
void ms_field_list_start_typing(MsFieldList *self, bool select_text);
void ms_field_list_cancel_typing(MsFieldList *self);
bool ms_field_list_finish_typing(MsFieldList *self); /* false if the text is refused, and stays */
void ms_field_list_leave_typing(MsFieldList *self);  /* a refused text is dropped */
void ms_field_list_clear(MsFieldList *self);
bool ms_field_list_toggle(MsFieldList *self);      /* false unless it is a check box */
bool ms_field_list_show_picker(MsFieldList *self); /* false if it has none */

/* field-list-input.c */

void ms_field_list_init_input(MsFieldList *self);
