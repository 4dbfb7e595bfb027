/* The grid under the mouse: clicks, drags, hovering and tooltips. */
#include "sheet/fill.h"
#include "sheet/look.h"
#include "sheet/rows.h"
#include "ui/grid/grid-private.h"

#include <glib/gi18n.h>

enum { DRAG_THRESHOLD = 4, PIXELS_PER_STEP = 4 };

static const char *const POINTERS[] = {
    [MS_PART_HEADER_EDGE] = "col-resize",
    [MS_PART_GRIP] = "ew-resize",
    [MS_PART_FILL_HANDLE] = "crosshair",
};

static void select_hit(MsGrid *self, MsHit hit, GdkModifierType modifiers) {
  MsSpot cursor = ms_view_cursor(self->view), spot = hit.spot;

  if (hit.part == MS_PART_ROW_NUMBER)
    spot.field = modifiers & GDK_SHIFT_MASK ? cursor.field : 0;
  if (hit.part == MS_PART_HEADER)
    spot.line = 0;
  if (modifiers & GDK_SHIFT_MASK)
    ms_view_extend_to(self->view, spot);
  else if (modifiers & GDK_CONTROL_MASK)
    ms_view_add(self->view, spot);
  else
    ms_view_move_to(self->view, spot);
  if (hit.part == MS_PART_ROW_NUMBER)
    ms_view_select_whole_rows(self->view);
  if (hit.part == MS_PART_HEADER)
    ms_view_select_whole_columns(self->view);
}

static bool is_whole_column(MsView *view, guint field) {
  return ms_view_n_selected_rows(view) == ms_view_n_lines(view) &&
         ms_view_field_is_selected(view, ms_view_field(view, field));
}

static void move_to_field(MsGrid *self, guint field) {
  if (ms_view_cursor(self->view).field != field)
    ms_view_move_to(self->view, (MsSpot){ms_view_cursor(self->view).line, field});
}

/* While a formula waits for an operand, a click names the column under it. */
static bool point_at_column(MsGrid *self, MsHit hit) {
  GtkEditable *entry = GTK_EDITABLE(self->entry);
  MsColumn *column = ms_view_field(self->view, hit.spot.field)->column;
  int position = gtk_editable_get_position(entry);
  g_autofree char *before = g_strchomp(gtk_editable_get_chars(entry, 0, position));

  if (!column || before[0] != '=' || !strchr("=+-*/%^(,<>", before[strlen(before) - 1]) ||
      (hit.part != MS_PART_CELL && hit.part != MS_PART_HEADER))
    return false;
  g_autoptr(GString) name = g_string_new(NULL);
  ms_formula_append_name(name, ms_column_name(column));
  gtk_editable_insert_text(entry, name->str, -1, &position);
  gtk_editable_set_position(entry, position);
  return true;
}

static MsDragKind press_cell(MsGrid *self, MsHit hit, GdkModifierType modifiers) {
  select_hit(self, hit, modifiers);
  if (modifiers == GDK_ALT_MASK && ms_grid_begin_scrub(self))
    return MS_DRAG_VALUE;
  return MS_DRAG_CELLS;
}

static MsDragKind press(MsGrid *self, MsHit hit, GdkModifierType modifiers) {
  MsRow row = ms_view_row(self->view, hit.spot.line);

  switch (hit.part) {
  case MS_PART_CORNER:
    ms_view_select_whole_rows(self->view);
    ms_view_select_whole_columns(self->view);
    return MS_DRAG_NONE;
  case MS_PART_HEADER:
    if (!modifiers && hit.spot.field > 0 && is_whole_column(self->view, hit.spot.field) &&
        ms_view_n_selected_fields(self->view) == 1)
      return MS_DRAG_FIELD;
    select_hit(self, hit, modifiers);
    return MS_DRAG_COLUMNS;
  case MS_PART_HEADER_EDGE:
    return MS_DRAG_WIDTH;
  case MS_PART_ROW_NUMBER:
    select_hit(self, hit, modifiers);
    return MS_DRAG_ROWS;
  case MS_PART_EXPANDER:
    ms_view_set_folded(self->view, row, !ms_view_is_folded(self->view, row));
    return MS_DRAG_NONE;
  case MS_PART_GRIP:
    return ms_grid_begin_scrub(self) ? MS_DRAG_VALUE : MS_DRAG_NONE;
  case MS_PART_FILL_HANDLE:
    return MS_DRAG_FILL;
  case MS_PART_CELL:
  case MS_PART_CHECK_BOX:
    return press_cell(self, hit, modifiers);
  default:
    return MS_DRAG_NONE;
  }
}

static GdkModifierType modifiers_of(gpointer controller) {
  return gtk_event_controller_get_current_event_state(controller) &
         gtk_accelerator_get_default_mod_mask();
}

/* Presses in the entry and in popovers bubble up to the grid too. */
static bool is_on_grid(MsGrid *self, gpointer controller, double x, double y) {
  GtkWidget *widget = GTK_WIDGET(self);
  GdkEvent *event = gtk_event_controller_get_current_event(controller);

  return gdk_event_get_surface(event) == gtk_native_get_surface(gtk_widget_get_native(widget)) &&
         gtk_widget_pick(widget, x, y, GTK_PICK_DEFAULT) == widget;
}

/* Commits what is being typed. The row under the pointer stays the one meant, even if that moves
 * it. */
static bool settle(MsGrid *self, MsHit *hit) {
  MsRow row = ms_view_row(self->view, hit->spot.line);

  if (!ms_grid_finish_typing(self, false))
    return false;
  gtk_widget_grab_focus(GTK_WIDGET(self));
  hit->spot.line = MIN(ms_view_line(self->view, row), ms_view_n_lines(self->view));
  return true;
}

static void drag_began(MsGrid *self, double x, double y, GtkGesture *gesture) {
  MsHit hit = ms_grid_hit(self, x, y);

  self->pointing = false;
  self->pointer = (graphene_point_t){(float)x, (float)y};
  self->drag = (MsDrag){.scroll_tick = self->drag.scroll_tick};
  if (!is_on_grid(self, gesture, x, y) || (self->typing.active && point_at_column(self, hit)) ||
      !settle(self, &hit))
    return;
  self->drag.start = hit;
  self->drag.start_x = self->drag.x = x;
  self->drag.start_y = self->drag.y = y;
  self->drag.start_width = ms_grid_field_width(self, hit.spot.field);
  self->drag.drop_field = hit.spot.field;
  self->drag.kind = press(self, hit, modifiers_of(gesture));
  MsSpot a = ms_view_cursor(self->view), b = ms_view_corner(self->view);
  self->drag.first = (MsSpot){MIN(a.line, b.line), MIN(a.field, b.field)};
}

/* A fill goes down or right, whichever the pointer has gone further. */
static bool fills_down(const MsDrag *drag) {
  return drag->y - drag->start_y >= drag->x - drag->start_x;
}

guint ms_grid_lines_dragged_past_end(MsGrid *self) {
  int past = (int)self->drag.y - ms_grid_line_y(self, ms_view_n_lines(self->view));

  if (self->drag.start.part != MS_PART_FILL_HANDLE || !fills_down(&self->drag) ||
      past <= DRAG_THRESHOLD)
    return 0;
  return (guint)(past / self->row_height) + 1;
}

static MsSpot fill_end(const MsDrag *drag, MsSpot under) {
  MsSpot end = drag->start.spot;

  if (fills_down(drag))
    end.line = MAX(end.line, under.line);
  else
    end.field = MAX(end.field, under.field);
  return end;
}

static void follow_drag(MsGrid *self) {
  MsDrag *drag = &self->drag;
  MsSpot spot = {ms_grid_line_at(self, MAX(drag->y, self->header_height)),
                 ms_grid_field_at(self, drag->x)};
  int moved = (int)(drag->x - drag->start_x);

  if (drag->kind == MS_DRAG_WIDTH) {
    ms_view_set_width(self->view, ms_view_field(self->view, drag->start.spot.field),
                      MAX(drag->start_width + moved, MS_MIN_FIELD_WIDTH));
  } else if (drag->kind == MS_DRAG_VALUE) {
    ms_grid_scrub_to(self, moved / PIXELS_PER_STEP);
  } else if (drag->kind == MS_DRAG_FIELD) {
    drag->drop_field = MAX(spot.field, 1);
    ms_grid_refresh(self);
  } else if (drag->kind == MS_DRAG_FILL) {
    ms_view_select(self->view, drag->first, fill_end(drag, spot));
  } else if (drag->kind == MS_DRAG_CELLS) {
    ms_view_extend_to(self->view, spot);
  } else if (drag->kind != MS_DRAG_NONE) {
    select_hit(self, (MsHit){drag->start.part, spot}, GDK_SHIFT_MASK);
  }
}

static double overshoot(double at, int start, int length) {
  return MIN(at - start, 0) + MAX(at - start - length, 0);
}

static gboolean scroll_with_drag(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  MsGrid *self = MS_GRID(widget);
  MsDrag *drag = &self->drag;
  GdkRectangle area = ms_grid_scrolling_area(self);

  if (drag->kind == MS_DRAG_NONE || drag->kind == MS_DRAG_WIDTH || drag->kind == MS_DRAG_VALUE) {
    drag->scroll_tick = 0;
    return G_SOURCE_REMOVE;
  }
  bool sideways = drag->kind != MS_DRAG_ROWS && drag->start.spot.field < self->first_pinned;
  bool upright = drag->kind != MS_DRAG_COLUMNS && drag->kind != MS_DRAG_FIELD;
  double x = sideways ? overshoot(drag->x, area.x, area.width - MS_CELL_PADDING) : 0;
  double y = upright ? overshoot(drag->y, area.y, area.height - MS_CELL_PADDING) : 0;
  if (drag->start.spot.field == 0)
    x = MAX(x, 0);
  if (x != 0 || y != 0) {
    ms_grid_scroll_by(self, x / 3, y / 2);
    follow_drag(self);
  }
  return G_SOURCE_CONTINUE;
}

static void drag_updated(MsGrid *self, double x, double y) {
  MsDrag *drag = &self->drag;

  drag->x = drag->start_x + x;
  drag->y = drag->start_y + y;
  drag->begun |= ABS(x) >= DRAG_THRESHOLD || ABS(y) >= DRAG_THRESHOLD;
  if (!drag->begun || drag->kind == MS_DRAG_NONE)
    return;
  follow_drag(self);
  if (!drag->scroll_tick)
    drag->scroll_tick =
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_with_drag, NULL, NULL);
}

/* A fill that goes down past the last row adds rows. */
static void fill(MsGrid *self) {
  g_autoptr(MsRange) range = ms_range_new_selected(self->view);
  MsSpot first = self->drag.first, last = self->drag.start.spot, end = ms_view_corner(self->view);
  guint n_added = ms_grid_lines_dragged_past_end(self);
  MsEdit *edit = ms_edit_begin(ms_workspace_document(self->workspace), _("Fill"));
  MsRow added = n_added > 0 ? ms_edit_append_lines(edit, self->view, n_added) : MS_NO_ROW;

  for (MsRow row = added; added != MS_NO_ROW && row < added + n_added; row++)
    g_array_append_val(range->rows, row);
  if (end.field > last.field) {
    g_ptr_array_remove_range(range->columns, 0, last.field - first.field);
    ms_edit_fill_right(edit, range);
  } else if (end.line > last.line || added != MS_NO_ROW) {
    ms_edit_fill_onward(edit, range, last.line - first.line + 1);
  }
  if (ms_workspace_commit(self->workspace, edit) && added != MS_NO_ROW)
    ms_range_select(range, self->view);
}

static void drag_ended(MsGrid *self) {
  MsDrag *drag = &self->drag;
  MsDragKind kind = drag->kind;

  drag->kind = MS_DRAG_NONE;
  if (kind == MS_DRAG_VALUE)
    ms_grid_end_scrub(self, true);
  else if (kind == MS_DRAG_FILL && drag->begun)
    fill(self);
  else if (kind == MS_DRAG_FIELD && drag->drop_field != drag->start.spot.field)
    ms_view_move_field(self->view, ms_view_field(self->view, drag->start.spot.field),
                       drag->drop_field);
  else if (kind == MS_DRAG_CELLS && !drag->begun)
    ms_grid_scroll_to(self, ms_view_corner(self->view));
  ms_grid_refresh(self);
}

void ms_grid_cancel_drag(MsGrid *self) {
  if (self->drag.kind == MS_DRAG_VALUE)
    ms_grid_end_scrub(self, false);
  self->drag.kind = MS_DRAG_NONE;
  ms_grid_refresh(self);
}

static void clicked(MsGrid *self, int n_presses, double x, double y, GtkGesture *gesture) {
  MsHit hit = self->drag.start;
  bool twice = n_presses == 2;

  if (self->drag.begun || modifiers_of(gesture))
    return;
  if (hit.part == MS_PART_HEADER_BUTTON) {
    move_to_field(self, hit.spot.field);
    ms_grid_show_header_menu(self);
  } else if (hit.part == MS_PART_PICKER_BUTTON && !twice) {
    ms_grid_show_picker(self);
  } else if (hit.part == MS_PART_CHECK_BOX) {
    ms_grid_toggle(self);
  } else if (hit.part == MS_PART_HEADER_EDGE && twice) {
    const MsField *field = ms_view_field(self->view, hit.spot.field);
    ms_view_set_width(self->view, field, ms_grid_fit_field(self, field));
  } else if (twice && (hit.part == MS_PART_CELL || hit.part == MS_PART_GRIP ||
                       hit.part == MS_PART_PICKER_BUTTON)) {
    ms_grid_start_typing(self, false);
  }
}

static void right_clicked(MsGrid *self, int n_presses, double x, double y, GtkGesture *gesture) {
  MsHit hit = ms_grid_hit(self, x, y);

  if (!is_on_grid(self, gesture, x, y) || !settle(self, &hit))
    return;
  gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (y < self->header_height) {
    if (!is_whole_column(self->view, hit.spot.field))
      move_to_field(self, hit.spot.field);
    else
      ms_view_move_within(self->view, (MsSpot){ms_view_cursor(self->view).line, hit.spot.field});
    ms_grid_show_header_menu(self);
    return;
  }
  if (!ms_view_row_is_selected(self->view, ms_view_row(self->view, hit.spot.line)) ||
      !ms_view_field_is_selected(self->view, ms_view_field(self->view, hit.spot.field)))
    select_hit(self, hit, 0);
  ms_grid_show_cell_menu(self, (GdkRectangle){(int)x, (int)y, 1, 1});
}

static void hover(MsGrid *self, MsHit hit) {
  MsHit before = self->hover;

  if (self->drag.kind != MS_DRAG_NONE ||
      (hit.part == before.part && hit.spot.field == before.spot.field))
    return;
  self->hover = hit;
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                  hit.part < G_N_ELEMENTS(POINTERS) ? POINTERS[hit.part] : NULL);
  if (hit.part == MS_PART_HEADER || hit.part == MS_PART_HEADER_BUTTON ||
      before.part == MS_PART_HEADER || before.part == MS_PART_HEADER_BUTTON)
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void pointer_moved(MsGrid *self, double x, double y) {
  graphene_point_t pointer = {(float)x, (float)y};

  /* GTK also reports a pointer that lies still while things move under it. */
  self->pointing |= !graphene_point_equal(&pointer, &self->pointer);
  self->pointer = pointer;
  hover(self, ms_grid_hit(self, x, y));
}

static void pointer_left(MsGrid *self) {
  hover(self, (MsHit){MS_PART_NOTHING});
}

/* Text that does not fit its cell is repeated in full. */
static char *dup_cell_tooltip(MsGrid *self, MsSpot spot) {
  const MsField *field = ms_view_field(self->view, spot.field);
  MsRow row = ms_view_row(self->view, spot.line);

  if (row == MS_NO_ROW)
    return NULL;
  g_autofree char *remarks = ms_view_dup_cell_tooltip(self->view, field, row);
  if (ms_grid_cell_fits(self, spot))
    return g_steal_pointer(&remarks);
  g_autoptr(GString) text = g_string_new(NULL);
  ms_view_get_text(self->view, field, row, text);
  g_autofree char *start = g_utf8_substring(text->str, 0, MIN(g_utf8_strlen(text->str, -1), 1000));
  return g_strjoin("\n", start, remarks, NULL);
}

static gboolean query_tooltip(MsGrid *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip) {
  MsHit hit = ms_grid_hit(self, x, y);
  GdkRectangle area = ms_grid_cell_area(self, hit.spot);
  g_autofree char *text = NULL;

  if (keyboard || !self->pointing || self->typing.active || self->drag.kind != MS_DRAG_NONE)
    return FALSE;
  if (hit.part == MS_PART_HEADER || hit.part == MS_PART_HEADER_BUTTON) {
    text = ms_view_dup_field_tooltip(self->view, ms_view_field(self->view, hit.spot.field));
    area.y = 0;
  } else if (hit.part == MS_PART_GRIP) {
    text = g_strdup(_("Drag sideways to change the number"));
  } else if (hit.part == MS_PART_CELL || hit.part == MS_PART_CHECK_BOX) {
    text = dup_cell_tooltip(self, hit.spot);
  }
  gtk_tooltip_set_text(tooltip, text);
  gtk_tooltip_set_tip_area(tooltip, &area);
  return text && *text;
}

void ms_grid_init_pointer(MsGrid *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  GtkGesture *drag = gtk_gesture_drag_new();
  GtkGesture *click = gtk_gesture_click_new(), *right = gtk_gesture_click_new();
  GtkEventController *motion = gtk_event_controller_motion_new();

  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(drag_began), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(drag_updated), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(drag_ended), self);
  g_signal_connect_swapped(click, "released", G_CALLBACK(clicked), self);
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(right), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped(right, "pressed", G_CALLBACK(right_clicked), self);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(pointer_moved), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(pointer_left), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(right));
  gtk_widget_add_controller(widget, motion);
  gtk_widget_set_has_tooltip(widget, TRUE);
  g_signal_connect(self, "query-tooltip", G_CALLBACK(query_tooltip), NULL);
}
