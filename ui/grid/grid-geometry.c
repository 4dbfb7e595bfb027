/* Where everything in the grid is. */
#include "model/pictures.h"
#include "ui/grid/grid-private.h"
#include "ui/grid/picker.h"

enum { MAX_INDENTS = 8, EDGE_REACH = 4 };

static guint n_fields(MsGrid *self) {
  return self->lefts->len - 1;
}

int ms_grid_indent(MsGrid *self, MsRow row) {
  if (!ms_view_is_tree(self->view))
    return 0;
  guint depth = row == MS_NO_ROW ? 0 : ms_row_depth(ms_view_table(self->view), row);
  return (int)(MIN(depth, MAX_INDENTS) + 1) * MS_INDENT;
}

int ms_grid_picture_width(MsGrid *self) {
  return ms_table_picture_column(ms_view_table(self->view)) ? self->row_height : 0;
}

int ms_grid_field_x(MsGrid *self, guint field) {
  ms_grid_measure(self);
  int x = self->gutter_width + ms_grid_left(self, field);
  int overflow = self->gutter_width + ms_grid_left(self, self->pinned_end) -
                 gtk_widget_get_width(GTK_WIDGET(self));

  if (field == 0)
    return x;
  if (field >= self->first_pinned && self->first_pinned < n_fields(self))
    return x - MAX(overflow, (int)self->scroll->x);
  return x - (int)self->scroll->x;
}

int ms_grid_field_width(MsGrid *self, guint field) {
  ms_grid_measure(self);
  return ms_grid_left(self, field + 1) - ms_grid_left(self, field) -
         (field == self->last_own ? MS_NEW_HEADER_WIDTH : 0);
}

GdkRectangle ms_grid_new_header_area(MsGrid *self) {
  ms_grid_measure(self);
  return (GdkRectangle){ms_grid_field_x(self, self->last_own) +
                            ms_grid_field_width(self, self->last_own),
                        0, MS_NEW_HEADER_WIDTH, self->header_height};
}

int ms_grid_line_y(MsGrid *self, guint line) {
  return self->header_height + (int)line * self->row_height - (int)self->scroll->y;
}

GdkRectangle ms_grid_cell_area(MsGrid *self, MsSpot spot) {
  ms_grid_measure(self);
  return (GdkRectangle){ms_grid_field_x(self, spot.field), ms_grid_line_y(self, spot.line),
                        ms_grid_field_width(self, spot.field), self->row_height};
}

GdkRectangle ms_grid_scrolling_area(MsGrid *self) {
  ms_grid_measure(self);
  int x = self->gutter_width + ms_grid_left(self, 1);
  int end = self->first_pinned < n_fields(self) ? ms_grid_field_x(self, self->first_pinned)
                                                : gtk_widget_get_width(GTK_WIDGET(self));
  int height = gtk_widget_get_height(GTK_WIDGET(self)) - self->header_height;

  return (GdkRectangle){x, self->header_height, MAX(end - x, 0), MAX(height, 0)};
}

guint ms_grid_lines_per_page(MsGrid *self) {
  int height = gtk_widget_get_height(GTK_WIDGET(self)) - self->header_height;

  return (guint)MAX(height / MAX(self->row_height, 1), 1);
}

guint ms_grid_line_at(MsGrid *self, double y) {
  ms_grid_measure(self);
  double line = (y - self->header_height + (int)self->scroll->y) / self->row_height;
  return (guint)CLAMP(line, 0, ms_view_n_lines(self->view));
}

guint ms_grid_field_at(MsGrid *self, double x) {
  if (x < ms_grid_scrolling_area(self).x)
    return 0;
  guint field = n_fields(self) - 1;
  while (field > 0 && ms_grid_field_x(self, field) > x)
    field--;
  return field;
}

MsPart ms_grid_cursor_control(MsGrid *self) {
  MsColumn *column = ms_view_cursor_column(self->view);
  MsRow row = ms_view_cursor_row(self->view);

  if (!column || self->typing.active)
    return MS_PART_NOTHING;
  if (ms_picker_suits(column))
    return MS_PART_PICKER_BUTTON;
  MsValueKind kind = row == MS_NO_ROW ? MS_VALUE_EMPTY : ms_cell_value(column, row).kind;
  return kind == MS_VALUE_INT || kind == MS_VALUE_NUMBER ? MS_PART_GRIP : MS_PART_NOTHING;
}

bool ms_grid_fill_corner(MsGrid *self, MsSpot *corner) {
  MsSpot a = ms_view_cursor(self->view), b = ms_view_corner(self->view);

  *corner = (MsSpot){MAX(a.line, b.line), MAX(a.field, b.field)};
  return !self->typing.active && !ms_view_selection_is_ragged(self->view) &&
         corner->line < ms_view_n_lines(self->view) &&
         ms_view_field(self->view, corner->field)->column &&
         ms_view_n_selected_rows(self->view) == corner->line - MIN(a.line, b.line) + 1 &&
         ms_view_n_selected_fields(self->view) == corner->field - MIN(a.field, b.field) + 1;
}

static MsGridHit hit_header(MsGrid *self, double x, MsSpot spot) {
  GdkRectangle area = ms_grid_cell_area(self, spot);
  bool numeric = ms_view_field_is_numeric(self->view, ms_view_field(self->view, spot.field));
  double inside = x - area.x;

  if (ABS(inside - area.width) <= EDGE_REACH)
    return (MsGridHit){MS_PART_HEADER_EDGE, spot};
  if (inside <= EDGE_REACH && spot.field > 0 && spot.field != self->first_pinned &&
      spot.field != self->last_own + 1)
    return (MsGridHit){MS_PART_HEADER_EDGE, {spot.line, spot.field - 1}};
  if (inside > area.width)
    return (MsGridHit){spot.field == self->last_own ? MS_PART_NEW_HEADER : MS_PART_NOTHING, spot};
  bool on_button = numeric ? inside < MS_BUTTON_WIDTH : inside > area.width - MS_BUTTON_WIDTH;
  return (MsGridHit){on_button ? MS_PART_HEADER_BUTTON : MS_PART_HEADER, spot};
}

static MsPart part_of_cell(MsGrid *self, MsSpot spot, int x, int width) {
  MsSpot cursor = ms_view_cursor(self->view);
  MsColumn *column = ms_view_field(self->view, spot.field)->column;
  MsRow row = ms_view_row(self->view, spot.line);

  if (spot.line == cursor.line && spot.field == cursor.field) {
    MsPart control = ms_grid_cursor_control(self);
    if ((control == MS_PART_GRIP && x < MS_BUTTON_WIDTH) ||
        (control == MS_PART_PICKER_BUTTON && x >= width - MS_BUTTON_WIDTH))
      return control;
  }
  if (row == MS_NO_ROW || !column)
    return MS_PART_CELL;
  if (spot.field == 0 && ms_view_is_tree(self->view)) {
    guint n_descendants;
    ms_row_descendants(ms_view_table(self->view), row, &n_descendants);
    int end = ms_grid_indent(self, row) + MS_CELL_PADDING;
    if (n_descendants > 0 && x < end && x >= end - MS_BUTTON_WIDTH)
      return MS_PART_EXPANDER;
  }
  if (ms_column_spec(column)->type == MS_TYPE_BOOL && ABS(x - width / 2) <= MS_ICON_SIZE / 2)
    return MS_PART_CHECK_BOX;
  return MS_PART_CELL;
}

MsGridHit ms_grid_hit(MsGrid *self, double x, double y) {
  MsSpot spot = {ms_grid_line_at(self, y), ms_grid_field_at(self, x)}, corner;
  GdkRectangle area = ms_grid_cell_area(self, spot);

  if (y < self->header_height)
    return x < self->gutter_width ? (MsGridHit){MS_PART_CORNER, spot} : hit_header(self, x, spot);
  if (ms_grid_fill_corner(self, &corner)) {
    GdkRectangle last = ms_grid_cell_area(self, corner);
    if (ABS(x - (last.x + last.width - 1)) <= EDGE_REACH &&
        ABS(y - (last.y + last.height - 1)) <= EDGE_REACH)
      return (MsGridHit){MS_PART_FILL_HANDLE, corner};
  }
  if (y >= area.y + area.height || x >= area.x + area.width)
    return (MsGridHit){MS_PART_NOTHING, spot};
  if (x < self->gutter_width)
    return (MsGridHit){MS_PART_ROW_NUMBER, spot};
  return (MsGridHit){part_of_cell(self, spot, (int)x - area.x, area.width), spot};
}
