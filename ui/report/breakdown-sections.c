#include "ui/report/breakdown-sections.h"

#include "balance/breakdown.h"
#include "model/cell.h"
#include "ui/report/bar-chart.h"
#include "ui/report/figure-tile.h"
#include "ui/widgets/popups.h"

#include <glib/gi18n.h>

enum { MAX_DAMAGE_BARS = 10, SECTION_WIDTH = 260 };

typedef struct {
  MsWorkspace *workspace;
  GtkWidget *heading;
  MsBarChart *chart;
  GArray *lines; /* MsBreakdownLine, as shown; NULL at first */
} Bars;

struct MsBreakdownSections {
  GtkWidget *members, *unused_skills;
  Bars bars[MS_N_BREAKDOWNS];
};

static GtkWidget *label_new(const char *text, float xalign, const char *style) {
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", xalign, "css-classes",
                      (const char *[]){style, NULL}, NULL);
}

/* `heading` may be NULL. */
static void add_section(GtkFlowBox *box, int position, GtkWidget *heading, GtkWidget *content) {
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  gtk_widget_set_size_request(column, SECTION_WIDTH, -1);
  if (heading != NULL)
    gtk_box_append(GTK_BOX(column), heading);
  gtk_box_append(GTK_BOX(column), content);
  gtk_flow_box_insert(
      box, g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", column, "focusable", false, NULL),
      position);
}

static void show_section(GtkWidget *content, bool shown) {
  gtk_widget_set_visible(gtk_widget_get_ancestor(content, GTK_TYPE_FLOW_BOX_CHILD), shown);
}

static void on_picked(const Bars *bars, guint index) {
  const MsBreakdownLine *line = &g_array_index(bars->lines, MsBreakdownLine, index);
  MsTable *table = ms_document_table(ms_workspace_document(bars->workspace), line->table);
  MsRow row = line->row != NULL ? ms_table_find_row(table, line->row) : MS_NO_ROW;
  if (row == MS_NO_ROW)
    return;
  MsColumn *column = ms_table_builtin_column(table, "amount");
  if (column == NULL || !ms_cell_is_typed_in_family(column, row))
    column = ms_table_builtin_column(table, "damage");
  ms_workspace_go_to(
      bars->workspace,
      (MsPlace){table, column != NULL ? column : ms_table_role_column(table, MS_ROLE_NAME), row});
}

MsBreakdownSections *ms_breakdown_sections_new(GtkFlowBox *box, MsWorkspace *workspace) {
  MsBreakdownSections *self = g_new0(MsBreakdownSections, 1);
  self->members = g_object_new(GTK_TYPE_GRID, "column-spacing", 16, "row-spacing", 4, NULL);
  ms_widget_set_tooltip(self->members,
                        _("How often each is alive at the end, and the HP that it takes "
                          "from monsters and gives back, on average"));
  add_section(box, 0, NULL, self->members);
  for (MsBreakdown breakdown = 0; breakdown < MS_N_BREAKDOWNS; breakdown++) {
    Bars *bars = &self->bars[breakdown];
    *bars = (Bars){workspace, label_new("", 0, "heading"), g_object_new(MS_TYPE_BAR_CHART, NULL)};
    g_signal_connect_swapped(bars->chart, "picked", G_CALLBACK(on_picked), bars);
    add_section(box, breakdown == MS_BREAKDOWN_WAVES ? 1 : -1, bars->heading,
                GTK_WIDGET(bars->chart));
  }
  self->unused_skills = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", true, "wrap-mode",
                                     PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);
  add_section(box, -1, label_new(_("Skills Never Used"), 0, "heading"), self->unused_skills);
  return self;
}

void ms_breakdown_sections_free(MsBreakdownSections *self) {
  for (MsBreakdown breakdown = 0; breakdown < MS_N_BREAKDOWNS; breakdown++)
    g_clear_pointer(&self->bars[breakdown].lines, g_array_unref);
  g_free(self);
}

static void show_members(GtkWidget *grid, const MsSummary *summary) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(grid)) != NULL;)
    gtk_grid_remove(GTK_GRID(grid), child);
  g_autoptr(GPtrArray) table = ms_summary_dup_member_table(summary);
  show_section(grid, table->len > 0);
  for (guint line = 0; line < table->len; line++) {
    const char *const *cells = table->pdata[line];
    for (int i = 0; cells[i] != NULL; i++) {
      GtkWidget *label = label_new(cells[i], i > 0 ? 1 : 0, line == 0 ? "heading" : "numeric");
      if (i == 0)
        g_object_set(label, "hexpand", true, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                     NULL);
      gtk_grid_attach(GTK_GRID(grid), label, i, (int)line, 1, 1);
    }
  }
}

static void show_bars(Bars *bars, MsBreakdown breakdown, const MsReport *report) {
  const char *title = ms_breakdown_title(breakdown, report->summary);
  gtk_label_set_text(GTK_LABEL(bars->heading), title);
  gtk_accessible_update_property(GTK_ACCESSIBLE(bars->chart), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                 -1);
  ms_bar_chart_reset(bars->chart, ms_breakdown_unit(breakdown));
  g_clear_pointer(&bars->lines, g_array_unref);
  bars->lines = ms_breakdown_dup_lines(breakdown, report->summary, MAX_DAMAGE_BARS);
  show_section(GTK_WIDGET(bars->chart), bars->lines->len > 0);
  for (guint i = 0; i < bars->lines->len; i++) {
    const MsBreakdownLine *line = &g_array_index(bars->lines, MsBreakdownLine, i);
    MsEstimate change = breakdown == MS_BREAKDOWN_DAMAGE_TAKEN && line->row != NULL
                            ? report->damage_changes[i]
                            : ms_estimate_none();
    bool stands_out = ms_measure_change_stands_out(MS_MEASURE_HP_LOST, change);
    g_autofree char *marked = ms_change_dup_marked(MS_MEASURE_HP_LOST, change);
    g_autofree char *tooltip = g_strjoin("\n", line->description, marked, NULL);
    ms_bar_chart_add(bars->chart,
                     &(MsRankedBar){line->label, line->text, g_strchomp(tooltip), line->value,
                                    .change = stands_out ? marked : NULL});
  }
}

void ms_breakdown_sections_show(MsBreakdownSections *self, const MsReport *report) {
  show_members(self->members, report->summary);
  for (MsBreakdown breakdown = 0; breakdown < MS_N_BREAKDOWNS; breakdown++)
    show_bars(&self->bars[breakdown], breakdown, report);
  g_autofree char *unused = ms_summary_dup_unused_skills(report->summary);
  gtk_label_set_text(GTK_LABEL(self->unused_skills), unused != NULL ? unused : "");
  show_section(self->unused_skills, unused != NULL);
}
