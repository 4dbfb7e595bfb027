#include "ui/panels/plot-panel.h"

#include "sheet/trend.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/name-drop-down.h"
#include "ui/widgets/picture-button.h"

#include <glib/gi18n.h>

enum { SERIES_TREND, SERIES_ROWS, SERIES_OUTLIERS };

struct _MsPlotPanel {
  MsPanel parent_instance;
  GtkStack *stack;
  MsChart *chart;
  GtkWidget *empty, *outlier_button;
  GtkDropDown *x_choice, *y_choice;
  MsView *view;
  guint64 columns_revision;
  GPtrArray *columns; /* that can be plotted, then NULL for the row number */
  MsColumn *x, *y;
  const char *result; /* the name of the result column that is plotted in place of `y`, or NULL */
  guint n_results;    /* that follow the columns in the choice of y */
  const MsField *cursor_field; /* only to compare with */
  MsTrend *trend;
  bool refreshing;
};

G_DEFINE_FINAL_TYPE(MsPlotPanel, ms_plot_panel, MS_TYPE_PANEL)

bool ms_plot_panel_suits(const MsTable *table) {
  return ms_table_kind(table) != MS_TABLE_GAME && ms_trend_default_y(table);
}

static const char *x_title(const MsPlotPanel *self) {
  return self->x ? ms_column_name(self->x) : _("row number");
}

/* NULL while a column of the table is plotted. */
static const MsExtraSpec *find_result(const MsPlotPanel *self, guint *extra) {
  const MsExtras *extras = ms_view_extras(self->view);
  for (*extra = 0; self->result && extras && *extra < extras->n_specs; ++*extra)
    if (g_str_equal(extras->specs[*extra].name, self->result))
      return &extras->specs[*extra];
  return NULL;
}

static guint count_results(const MsPlotPanel *self) {
  const MsExtras *extras = ms_view_extras(self->view);
  return extras && !extras->read_words ? extras->n_specs : 0;
}

static const MsField *result_field(const MsPlotPanel *self) {
  guint extra, n_fields;
  const MsField *const *fields = ms_view_all_fields(self->view, &n_fields);
  for (guint i = 0; find_result(self, &extra) && i < n_fields; i++)
    if (!fields[i]->column && fields[i]->extra == extra)
      return fields[i];
  return NULL;
}

static bool find_target(const MsPlotPanel *self, MsRow row, MsBand *band) {
  MsExtras *extras = ms_view_extras(self->view);
  guint extra;
  return find_result(self, &extra) && extras->read_target &&
         extras->read_target(extras, extra, row, band);
}

static void list_columns(MsPlotPanel *self, const MsTable *table) {
  g_autoptr(GtkStringList) y_names = gtk_string_list_new(NULL);
  g_autoptr(GtkStringList) x_names = gtk_string_list_new(NULL);
  g_ptr_array_set_size(self->columns, 0);
  for (guint i = 0; i < ms_table_n_columns(table); i++) {
    MsColumn *column = ms_table_column(table, i);
    if (!ms_trend_can_plot(column))
      continue;
    g_ptr_array_add(self->columns, column);
    gtk_string_list_append(y_names, ms_column_name(column));
    gtk_string_list_append(x_names, ms_column_name(column));
  }
  self->n_results = count_results(self);
  for (guint i = 0; i < self->n_results; i++)
    gtk_string_list_append(y_names, ms_view_extras(self->view)->specs[i].title);
  g_ptr_array_add(self->columns, NULL);
  gtk_string_list_append(x_names, _("row number"));
  gtk_drop_down_set_model(self->y_choice, G_LIST_MODEL(y_names));
  gtk_drop_down_set_model(self->x_choice, G_LIST_MODEL(x_names));
  self->columns_revision = ms_table_columns_revision(table);
  if (!self->y || !g_ptr_array_find(self->columns, self->y, NULL))
    self->y = ms_trend_default_y(table);
  if (!g_ptr_array_find(self->columns, self->x, NULL))
    self->x = ms_trend_default_x(table);
}

static void select_column(MsPlotPanel *self, GtkDropDown *choice, const MsColumn *column) {
  guint index = 0;
  if (g_ptr_array_find(self->columns, column, &index))
    gtk_drop_down_set_selected(choice, index);
}

static void on_view_changed(MsPlotPanel *self) {
  if (ms_view_is_filtered(self->view) || self->result || self->n_results != count_results(self) ||
      (self->trend && self->trend->n_rows != ms_table_n_rows(ms_view_table(self->view))))
    ms_panel_invalidate(MS_PANEL(self), MS_STALE_OWN);
}

static void follow_view(MsPlotPanel *self, MsView *view) {
  if (self->view)
    g_signal_handlers_disconnect_by_data(self->view, self);
  self->view = view;
  g_signal_connect_object(view, "changed", G_CALLBACK(on_view_changed), self, G_CONNECT_SWAPPED);
  self->x = ms_trend_default_x(ms_view_table(view));
  list_columns(self, ms_view_table(view));
  /* A run has no numbers of its own but its targets. */
  if (ms_table_kind(ms_view_table(view)) == MS_TABLE_RUNS && self->n_results > 0)
    self->result = ms_view_extras(view)->specs[0].name;
}

/* A filter narrows the plot, but folding a family does not. */
static void fit_trend(MsPlotPanel *self) {
  const MsTable *table = ms_view_table(self->view);
  bool filtered = ms_view_is_filtered(self->view);
  g_clear_pointer(&self->trend, ms_trend_free);
  const MsRow *rows = filtered ? ms_view_rows(self->view) : ms_table_rows(table);
  guint extra, n_rows = filtered ? ms_view_n_lines(self->view) : ms_table_n_rows(table);
  if (find_result(self, &extra))
    self->trend =
        ms_trend_new_of_figures(table, self->x, ms_view_extras(self->view), extra, rows, n_rows);
  else if (self->y)
    self->trend = ms_trend_new(self->x, self->y, rows, n_rows);
}

static void add_targets(MsPlotPanel *self) {
  g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(MsChartPoint));
  MsBand band;
  for (guint i = 0; i < self->trend->n_points; i++) {
    const MsTrendPoint *point = &self->trend->points[i];
    if (find_target(self, point->row, &band))
      g_array_append_vals(ranges, &(MsChartPoint){point->x, point->expected, band.low, band.high},
                          1);
  }
  ms_chart_add_series(self->chart, &(MsSeries){MS_SERIES_RANGES, MS_INK_GOOD,
                                               (const MsChartPoint *)ranges->data, ranges->len});
}

static void add_series(MsPlotPanel *self, MsSeriesStyle style, MsInk ink,
                       const MsTrendPoint *points, guint n_points) {
  g_autofree MsChartPoint *copies = g_new(MsChartPoint, n_points);
  for (guint i = 0; i < n_points; i++)
    copies[i] = style == MS_SERIES_LINE ? (MsChartPoint){points[i].x, points[i].expected}
                                        : (MsChartPoint){points[i].x, points[i].y};
  ms_chart_add_series(self->chart, &(MsSeries){style, ink, copies, n_points});
}

static void draw(MsPlotPanel *self) {
  const MsTrend *trend = self->trend;
  guint n_outliers = trend ? trend->n_outliers : 0;
  guint extra;
  const MsExtraSpec *result = find_result(self, &extra);
  g_autofree char *label =
      result       ? g_strdup_printf(_("%u Off Target"), n_outliers)
      : n_outliers ? g_strdup_printf(ngettext("%u Outlier", "%u Outliers", n_outliers), n_outliers)
                   : g_strdup(_("No Outliers"));
  gtk_button_set_label(GTK_BUTTON(self->outlier_button), label);
  gtk_widget_set_sensitive(self->outlier_button, n_outliers > 0);
  ms_panel_set_focus_widget(MS_PANEL(self),
                            n_outliers ? self->outlier_button : GTK_WIDGET(self->y_choice));
  bool empty = !trend || trend->n_points == 0;
  gtk_stack_set_visible_child(self->stack, empty ? self->empty : GTK_WIDGET(self->chart));
  ms_chart_clear(self->chart);
  if (empty)
    return;

  MsAxis x = {x_title(self), .whole = !self->x || ms_column_spec(self->x)->type == MS_TYPE_INT,
              .tight = !self->x};
  MsAxis y = result ? (MsAxis){result->title, result->suffix, .from_zero = true}
                    : (MsAxis){ms_column_name(self->y), .from_zero = true,
                               .whole = ms_column_spec(self->y)->type == MS_TYPE_INT};
  ms_chart_set_axes(self->chart, &x, &y);
  if (result)
    add_targets(self);
  else
    add_series(self, MS_SERIES_LINE, MS_INK_MUTED, trend->line, trend->n_line);
  add_series(self, MS_SERIES_DOTS, MS_INK_ACCENT, trend->points, trend->n_points);
  add_series(self, MS_SERIES_RINGS, MS_INK_BAD, trend->outliers, n_outliers);
}

static void mark_cursor(MsPlotPanel *self) {
  MsRow row = ms_view_cursor_row(self->view);
  for (guint i = 0; self->trend && i < self->trend->n_points; i++) {
    const MsTrendPoint *point = &self->trend->points[i];
    if (point->row == row) {
      ms_chart_set_mark(self->chart, &(MsChartPoint){point->x, point->y},
                        ms_row_name(ms_view_table(self->view), row));
      return;
    }
  }
  ms_chart_set_mark(self->chart, NULL, NULL);
}

static void ms_plot_panel_refresh(MsPanel *panel, MsStale stale) {
  MsPlotPanel *self = MS_PLOT_PANEL(panel);
  MsView *view = ms_workspace_view(ms_panel_workspace(panel));
  if (stale == MS_STALE_FINDINGS)
    return;
  self->refreshing = true;
  if (view != self->view)
    follow_view(self, view);
  else if (self->columns_revision != ms_table_columns_revision(ms_view_table(view)) ||
           self->n_results != count_results(self))
    list_columns(self, ms_view_table(view));
  MsColumn *column = ms_view_cursor_column(view);
  const MsField *field = ms_view_cursor_field(view);
  const char *result = field && !column && self->n_results > 0
                           ? ms_view_extras(view)->specs[field->extra].name
                           : NULL;
  if (field != self->cursor_field &&
      (result || (column && column != self->x && ms_trend_can_plot(column)))) {
    self->y = column ? column : self->y;
    self->result = result;
    stale |= MS_STALE_OWN;
  }
  self->cursor_field = field;
  guint extra;
  select_column(self, self->x_choice, self->x);
  if (find_result(self, &extra))
    gtk_drop_down_set_selected(self->y_choice, self->columns->len - 1 + extra);
  else
    select_column(self, self->y_choice, self->y);
  self->refreshing = false;
  if (stale & (MS_STALE_CELLS | MS_STALE_TABLE | MS_STALE_OWN)) {
    fit_trend(self);
    draw(self);
  }
  mark_cursor(self);
}

static void on_chosen(MsPlotPanel *self, GParamSpec *spec, GtkDropDown *choice) {
  guint index = gtk_drop_down_get_selected(choice);
  if (self->refreshing || index == GTK_INVALID_LIST_POSITION)
    return;
  guint n_columns = self->columns->len - 1;
  if (choice == self->x_choice) {
    self->x = self->columns->pdata[index];
  } else if (index < n_columns) {
    self->y = self->columns->pdata[index];
    self->result = NULL;
  } else if (index - n_columns < count_results(self)) {
    self->result = ms_view_extras(self->view)->specs[index - n_columns].name;
    /* Hidden result columns are not worked out. */
    if (result_field(self))
      ms_view_set_hidden(self->view, result_field(self), false);
  }
  ms_panel_invalidate(MS_PANEL(self), MS_STALE_OWN);
}

/* NULL for the trend line, and for a row that has just been deleted. */
static const MsTrendPoint *find_point(MsPlotPanel *self, guint series, guint index) {
  if (series == SERIES_TREND)
    return NULL;
  const MsTrendPoint *point =
      series == SERIES_OUTLIERS ? &self->trend->outliers[index] : &self->trend->points[index];
  return ms_row_exists(ms_view_table(self->view), point->row) ? point : NULL;
}

static char *on_describe(MsPlotPanel *self, guint series, guint index) {
  const MsTrendPoint *point = find_point(self, series, index);
  guint extra;
  const MsExtraSpec *result = find_result(self, &extra);
  if (!point)
    return g_strdup(result ? _("The target") : _("The trend of the rows around here"));
  g_autofree char *label = ms_row_dup_label(ms_view_table(self->view), point->row);
  if (result) {
    MsExtras *extras = ms_view_extras(self->view);
    g_autofree char *text =
        extras->dup_tooltip ? extras->dup_tooltip(extras, extra, point->row) : NULL;
    return g_strjoin("\n", label, text, NULL);
  }
  return g_strdup_printf(_("%s\n%s %.10g at %s %.10g\nRows around it have about %.4g."), label,
                         ms_column_name(self->y), point->y, x_title(self), point->x,
                         point->expected);
}

static void go_to_point(MsPlotPanel *self, const MsTrendPoint *point) {
  if (!point)
    return;
  bool has_column = !result_field(self) && self->y && ms_column_exists(self->y);
  ms_panel_jump(MS_PANEL(self),
                (MsPlace){ms_view_table(self->view), has_column ? self->y : NULL, point->row});
}

static void on_picked(MsPlotPanel *self, guint series, guint index) {
  go_to_point(self, find_point(self, series, index));
  ms_workspace_reveal(ms_panel_workspace(MS_PANEL(self)));
}

static void on_next_outlier(MsPlotPanel *self) {
  ms_panel_flush(MS_PANEL(self));
  if (!self->trend || self->trend->n_outliers == 0)
    return;
  guint next = 0;
  for (guint i = 0; i + 1 < self->trend->n_outliers; i++)
    if (self->trend->outliers[i].row == ms_view_cursor_row(self->view))
      next = i + 1;
  go_to_point(self, find_point(self, SERIES_OUTLIERS, next));
  gtk_widget_grab_focus(self->outlier_button);
}

static void ms_plot_panel_dispose(GObject *object) {
  MS_PLOT_PANEL(object)->refreshing = true;
  G_OBJECT_CLASS(ms_plot_panel_parent_class)->dispose(object);
}

static void ms_plot_panel_finalize(GObject *object) {
  MsPlotPanel *self = MS_PLOT_PANEL(object);
  g_ptr_array_unref(self->columns);
  g_clear_pointer(&self->trend, ms_trend_free);
  G_OBJECT_CLASS(ms_plot_panel_parent_class)->finalize(object);
}

static void ms_plot_panel_class_init(MsPlotPanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ms_plot_panel_dispose;
  G_OBJECT_CLASS(class)->finalize = ms_plot_panel_finalize;
  MS_PANEL_CLASS(class)->refresh = ms_plot_panel_refresh;
  g_type_ensure(MS_TYPE_CHART);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/panels/plot-panel.ui");
  gtk_widget_class_bind_template_child(widget_class, MsPlotPanel, stack);
  gtk_widget_class_bind_template_child(widget_class, MsPlotPanel, chart);
  gtk_widget_class_bind_template_child(widget_class, MsPlotPanel, empty);
  gtk_widget_class_bind_template_child(widget_class, MsPlotPanel, outlier_button);
  gtk_widget_class_bind_template_child(widget_class, MsPlotPanel, x_choice);
  gtk_widget_class_bind_template_child(widget_class, MsPlotPanel, y_choice);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_describe);
  gtk_widget_class_bind_template_callback(widget_class, on_picked);
  gtk_widget_class_bind_template_callback(widget_class, on_next_outlier);
}

static void ms_plot_panel_init(MsPlotPanel *self) {
  self->columns = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  ms_choice_make_searchable(self->x_choice);
  ms_choice_make_searchable(self->y_choice);
  gtk_box_prepend(GTK_BOX(gtk_widget_get_parent(self->outlier_button)),
                  ms_picture_button_new(GTK_WIDGET(self->chart), NULL));
}

GtkWidget *ms_plot_panel_new(MsWorkspace *workspace) {
  return g_object_new(MS_TYPE_PLOT_PANEL, "workspace", workspace, NULL);
}
