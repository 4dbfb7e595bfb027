/* Where the parts of a form lie. */
#include "model/game.h"
#include "model/players.h"
#include "sheet/cell-look.h"
#include "ui/grid/picker.h"
#include "ui/inspector/field-list-private.h"
#include "ui/widgets/word-wrap.h"

enum { GAP = 4, HEADING_GAP = 8, LEAST_LABEL = 70, LEAST_COMPARED = 62, ITEM_PADDING = 14 };
enum { MOST_LIST_LINES = 6, BOX_FOR_ALL = 42 };

static const double MOST_FOR_LABELS = 0.3, NARROW_BOX = 0.46;

static const MsLineRoom *room_of(const MsFieldList *self, guint line) {
  return &g_array_index(self->rooms, MsLineRoom, line);
}

static int boxes_left(const MsFieldList *self) {
  return MS_FORM_MARGIN + self->label_width;
}

static int boxes_width(const MsFieldList *self) {
  return MAX(self->width - boxes_left(self) - MS_FORM_BUTTON - MS_FORM_PADDING, 1);
}

static int compared_width(const MsFieldList *self) {
  return (boxes_width(self) - BOX_FOR_ALL) / (int)self->form->n_rows - GAP;
}

static int box_height(const MsFieldList *self, const MsLineRoom *room) {
  return (self->line_height - GAP) * (1 + (int)room->spare_lines);
}

static int note_height(const MsFieldList *self) {
  return self->line_height - 2 * GAP;
}

/* It goes by the width alone, so that laying the form out cannot change it. */
guint ms_field_list_room_for_rows(const MsFieldList *self) {
  int width = (int)(self->width * (1 - MOST_FOR_LABELS)) - MS_FORM_MARGIN - MS_FORM_BUTTON;

  return (guint)MAX(width / LEAST_COMPARED - 1, 0);
}

static bool needs_whole_line(MsFieldList *self, const MsFormLine *line, GString *text) {
  const MsColumnSpec *spec = ms_column_spec(line->column);
  MsView *view = self->form->view;
  MsRow row = self->form->rows[0];

  if (ms_type_is_numeric(spec->type) || spec->type == MS_TYPE_BOOL)
    return false;
  MsValue value = ms_cell_final_value(line->column, row);
  g_autofree char *shown = ms_cell_dup_display_name(line->column, row);
  ms_view_get_text(view, ms_view_find_field(view, line->column), row, text);
  g_string_append(text, shown ? shown : "");
  int width = ms_text_cache_width(self->text_cache, text->str, MS_FACE_PLAIN) +
              3 * MS_FORM_PADDING + (ms_picker_suits(line->column) ? MS_FORM_BUTTON : 0) +
              (value.kind == MS_VALUE_LIST ? ITEM_PADDING * (int)value.list->length : 0);
  return spec->role == MS_ROLE_NAME || spec->role == MS_ROLE_NOTES ||
         width > boxes_width(self) * NARROW_BOX;
}

static PangoLayout *new_words(MsFieldList *self, const MsFormLine *line) {
  const char *help =
      self->use == MS_INSPECTOR_IN_PLACE_OF_SHEET ? ms_column_help(line->column) : NULL;
  if (!line->trouble && !help)
    return NULL;
  PangoLayout *layout =
      gtk_widget_create_pango_layout(GTK_WIDGET(self), line->trouble ? line->trouble : help);

  pango_layout_set_width(layout, boxes_width(self) * PANGO_SCALE);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  g_autoptr(PangoAttrList) words = ms_dup_unbroken_words(pango_layout_get_text(layout));
  pango_layout_set_attributes(layout, words);
  return layout;
}

/* Each item of a list has a line, and where one is too long for its box, the rows go under each
 * other. */
static void measure_compared(MsFieldList *self, const MsColumn *column, MsLineRoom *room) {
  int widest_item = 0, widest_list = 0;
  guint longest = 1;

  for (guint i = 0; i < self->form->n_rows; i++) {
    MsValue value = ms_cell_look(column, self->form->rows[i]).value;
    int list = 0;
    for (guint j = 0; value.kind == MS_VALUE_LIST && j < value.list->length; j++) {
      g_autofree char *item = ms_column_dup_item_text(column, value.list->items[j]);
      int width = ms_text_cache_width(self->text_cache, item, MS_FACE_TITLE) + ITEM_PADDING;
      widest_item = MAX(widest_item, width);
      list += width + GAP;
      longest = MAX(longest, j + 1);
    }
    widest_list = MAX(widest_list, list);
  }
  room->stacked = widest_item + MS_FORM_PADDING > compared_width(self);
  if (!room->stacked || widest_list + 2 * MS_FORM_BUTTON > boxes_width(self))
    room->spare_lines = MIN(longest, MOST_LIST_LINES) - 1;
  room->height += room->stacked ? (int)self->form->n_rows * (box_height(self, room) + GAP)
                                : (int)room->spare_lines * (self->line_height - GAP);
}

static MsLineRoom measure_line(MsFieldList *self, const MsFormLine *line, GString *scratch) {
  MsLineRoom room = {.height = self->line_height};

  if (line->kind == MS_FORM_HEADING)
    room.height += HEADING_GAP;
  if (line->kind != MS_FORM_FIELD || !scratch)
    return room;
  if (self->form->n_rows > 1) {
    measure_compared(self, line->column, &room);
    return room;
  }
  room.wide = needs_whole_line(self, line, scratch);
  room.has_note = line->formula || (room.wide && line->detail);
  room.words = new_words(self, line);
  room.height += room.has_note ? note_height(self) : 0;
  if (room.words) {
    int height = 0;
    pango_layout_get_pixel_size(room.words, NULL, &height);
    room.height += height + HEADING_GAP;
  }
  return room;
}

void ms_field_list_lay_out(MsFieldList *self) {
  const MsRowForm *form = self->form;
  g_autoptr(GString) scratch = ms_field_list_is_sound(self) ? g_string_new(NULL) : NULL;
  int widest = LEAST_LABEL;

  ms_text_cache_follow_font(self->text_cache);
  self->line_height = ms_text_cache_height(self->text_cache) + 2 * GAP + 2;
  self->header_height = form->n_rows > 1 ? self->line_height + GAP : 0;
  for (guint i = 0; i < form->lines->len; i++)
    if (ms_row_form_line(form, i)->column)
      widest = MAX(widest, ms_text_cache_width(self->text_cache, ms_row_form_line(form, i)->title,
                                               MS_FACE_PLAIN));
  self->label_width = MIN(widest + MS_FORM_MARGIN, (int)(self->width * MOST_FOR_LABELS));

  int top = self->header_height + HEADING_GAP;
  g_array_set_size(self->rooms, 0);
  for (guint i = 0; i < form->lines->len; i++) {
    MsLineRoom room = measure_line(self, ms_row_form_line(form, i), scratch);
    room.top = top;
    top += room.height;
    g_array_append_val(self->rooms, room);
  }
  self->total_height = top + MS_FORM_MARGIN;
}

int ms_field_list_scroll(const MsFieldList *self) {
  GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_VERTICAL];

  return adjustment ? (int)gtk_adjustment_get_value(adjustment) : 0;
}

GdkRectangle ms_field_list_line_area(const MsFieldList *self, guint line) {
  const MsLineRoom *room = room_of(self, line);

  return (GdkRectangle){MS_FORM_MARGIN, room->top - ms_field_list_scroll(self),
                        self->width - 2 * MS_FORM_MARGIN, room->height};
}

GdkRectangle ms_field_list_box_area(const MsFieldList *self, MsFormSpot spot) {
  GdkRectangle line = ms_field_list_line_area(self, spot.line);

  if (!ms_row_form_line(self->form, spot.line)->column)
    return (GdkRectangle){line.x - MS_FORM_PADDING, line.y + 1, line.width + 2 * MS_FORM_PADDING,
                          self->line_height - 2};
  const MsLineRoom *room = room_of(self, spot.line);
  GdkRectangle box = {boxes_left(self), line.y + 2, boxes_width(self), box_height(self, room)};
  if (spot.box > 0 && room->stacked) {
    box.y += self->line_height + (int)(spot.box - 1) * (box.height + GAP);
  } else if (spot.box > 0) {
    box.width = compared_width(self);
    box.x += BOX_FOR_ALL + GAP + (int)(spot.box - 1) * (box.width + GAP);
  } else if (ms_field_list_n_boxes(self) > 1) {
    box.width = BOX_FOR_ALL;
    box.height = room->stacked ? self->line_height - GAP : box.height;
  } else if (!room->wide) {
    box.width = (int)(box.width * NARROW_BOX);
  }
  return box;
}

GdkRectangle ms_field_list_reset_area(const MsFieldList *self, guint line) {
  return (GdkRectangle){boxes_left(self) + boxes_width(self), ms_field_list_line_area(self, line).y,
                        MS_FORM_BUTTON, self->line_height};
}

GdkRectangle ms_field_list_note_area(const MsFieldList *self, guint line) {
  return (GdkRectangle){boxes_left(self),
                        ms_field_list_line_area(self, line).y + self->line_height - 2,
                        boxes_width(self), room_of(self, line)->has_note ? note_height(self) : 0};
}

/* At the right, beside the box if that leaves room. */
GdkRectangle ms_field_list_source_area(const MsFieldList *self, guint line) {
  const char *source = ms_row_form_line(self->form, line)->detail;
  GdkRectangle area = ms_field_list_note_area(self, line);
  int width = source ? ms_text_cache_width(self->text_cache, source, MS_FACE_SMALL) : 0;
  int room = ms_row_form_line(self->form, line)->formula ? area.width / 2 : area.width;

  if (!room_of(self, line)->wide) {
    GdkRectangle box = ms_field_list_box_area(self, (MsFormSpot){line, 0});
    room = area.width - box.width - MS_FORM_PADDING;
    area.y = box.y;
    area.height = box.height;
  }
  width = MIN(width, room);
  return (GdkRectangle){area.x + area.width - width, area.y, width, area.height};
}

static bool holds(GdkRectangle area, int x, int y) {
  return gdk_rectangle_contains_point(&area, x, y);
}

static MsFormHit hit_field(const MsFieldList *self, guint index, int x, int y) {
  const MsFormLine *line = ms_row_form_line(self->form, index);

  for (MsFormSpot spot = {index, 0}; spot.box < ms_field_list_n_boxes(self); spot.box++) {
    GdkRectangle box = ms_field_list_box_area(self, spot);
    if (holds(box, x, y))
      return (MsFormHit){x >= box.x + box.width - MS_FORM_BUTTON && ms_picker_suits(line->column)
                             ? MS_FORM_PART_PICKER
                             : MS_FORM_PART_BOX,
                         spot};
  }
  if (line->can_reset && holds(ms_field_list_reset_area(self, index), x, y))
    return (MsFormHit){MS_FORM_PART_RESET, {index, 0}};
  if (line->target.table && holds(ms_field_list_source_area(self, index), x, y))
    return (MsFormHit){MS_FORM_PART_TARGET, {index, 0}};
  return (MsFormHit){MS_FORM_PART_LABEL, {index, 0}};
}

MsFormHit ms_field_list_hit(const MsFieldList *self, int x, int y) {
  for (guint i = 0; y >= self->header_height && i < self->rooms->len; i++) {
    GdkRectangle area = ms_field_list_line_area(self, i);
    MsFormLineKind kind = ms_row_form_line(self->form, i)->kind;
    if (y < area.y || y >= area.y + area.height || x > self->width)
      continue;
    if (kind == MS_FORM_FIELD)
      return hit_field(self, i, x, y);
    if (kind == MS_FORM_LINK)
      return (MsFormHit){MS_FORM_PART_TARGET, {i, 0}};
  }
  return (MsFormHit){MS_FORM_PART_NOTHING};
}
