#include "ui/editor/sim-pane.h"

#include "balance/matchup.h"
#include "ui/report/report-view.h"
#include "ui/sim/arena-panel.h"
#include "ui/sim/event-log.h"
#include "ui/sim/health-chart.h"
#include "ui/sim/playback-driver.h"
#include "ui/sim/row-picker.h"
#include "ui/sim/states-page.h"
#include "ui/widgets/picture-button.h"

#include <glib/gi18n.h>

/* From this width on, the details go beside the fight rather than under it. */
enum { WIDE = 800, SIDE_WIDTH = 410, NATURAL_WIDTH = 340 };
static const double fight_share = 0.58; /* of the height */
enum { DETAILS_HEIGHT = 280 };          /* shows the report down to its last row of buttons */
enum { MENU_HEIGHT = 130 }; /* that they give up while a fight in turns is played by hand */

struct _MsSimPane {
  GtkWidget parent_instance;
  MsWorkspace *workspace;
  MsPlayback *playback;
  GtkWidget *fight, *details, *versus;
  GtkLabel *title, *player;
  GtkMenuButton *players;
  GtkCheckButton *match_level;
  GtkWidget *own_level;
  GtkButton *expand;
  GtkStack *pages;
  MsArenaPanel *arena_panel;
  MsReportView *report;
  MsStatesPage *states;
  bool expanded;
};

G_DEFINE_FINAL_TYPE(MsSimPane, ms_sim_pane, GTK_TYPE_WIDGET)

enum { PROP_EXPANDED = 1 };

static MsTable *table_of(MsSimPane *self, MsTableKind kind) {
  return ms_document_table(ms_workspace_document(self->workspace), kind);
}

static void show_unit(MsSimPane *self) {
  ms_states_page_set_unit(self->states,
                          ms_arena_view_selected(ms_arena_panel_arena(self->arena_panel)));
}

static void on_loaded(MsSimPane *self) {
  const MsSubject *subject = ms_playback_subject(self->playback);
  g_autofree char *title = ms_subject_dup_title(subject, ms_workspace_document(self->workspace));
  gtk_label_set_text(self->title, title);
  MsMatchup matchup = ms_playback_matchup(self->playback);
  g_autofree char *opponent =
      ms_matchup_dup_opponent(&matchup, ms_workspace_document(self->workspace));
  gtk_label_set_text(self->player, opponent);
  gtk_widget_set_visible(self->versus, subject->n_rows > 0);
  gtk_widget_set_visible(GTK_WIDGET(self->players), subject->n_rows > 0);
  const MsColumn *level =
      subject->n_rows > 0 && !ms_subject_is_preview(subject)
          ? ms_table_builtin_column(
                ms_subject_table(subject, ms_workspace_document(self->workspace)), "target_level")
          : NULL;
  gtk_widget_set_visible(self->own_level, level && !ms_column_is_hidden(level));

  bool fights = ms_playback_scene(self->playback) && !ms_subject_is_preview(subject);
  ms_report_view_set_seed(self->report, ms_playback_seed(self->playback));
  ms_report_view_set_matchup(self->report, fights ? &matchup : NULL);
  gtk_widget_set_visible(self->details, fights);
  if (fights)
    gtk_stack_page_set_visible(gtk_stack_get_page(self->pages, GTK_WIDGET(self->states)),
                               !ms_scene_has_turns(ms_playback_scene(self->playback)));
  show_unit(self);
}

static void on_opponent_changed(MsSimPane *self) {
  const MsMatchup *opponent = ms_workspace_opponent(self->workspace);
  ms_playback_set_opponent(self->playback, opponent);
  gtk_check_button_set_active(self->match_level, opponent->match_level);
  ms_row_picker_set_current(MS_ROW_PICKER(gtk_menu_button_get_popover(self->players)),
                            opponent->has_player ? opponent->player : MS_NO_ROW);
}

static void on_match_level_toggled(MsSimPane *self) {
  ms_workspace_set_match_level(self->workspace, gtk_check_button_get_active(self->match_level));
}

static void on_own_level_clicked(MsSimPane *self) {
  const MsSubject *subject = ms_playback_subject(self->playback);
  MsTable *table = ms_subject_table(subject, ms_workspace_document(self->workspace));
  MsPlace place = {table, ms_table_builtin_column(table, "target_level"), subject->rows[0]};
  gtk_menu_button_popdown(self->players);
  ms_workspace_set_match_level(self->workspace, false);
  ms_arena_panel_open(self->arena_panel, place);
  ms_workspace_start_typing(self->workspace);
}

static void on_transition_opened(MsSimPane *self, guint row) {
  ms_arena_panel_open(self->arena_panel,
                      (MsPlace){table_of(self, MS_TABLE_TRANSITIONS), NULL, row});
}

static void shrink(MsSimPane *self) {
  if (self->expanded)
    g_object_set(self, "expanded", FALSE, NULL);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer data) {
  bool expanded = MS_SIM_PANE(widget)->expanded;
  shrink(MS_SIM_PANE(widget));
  if (expanded)
    ms_workspace_reveal(MS_SIM_PANE(widget)->workspace);
  return expanded;
}

static void show_expanded(MsSimPane *self) {
  const char *label = self->expanded ? _("Back to the Sheet") : _("Fill the Window");
  gtk_button_set_icon_name(self->expand,
                           self->expanded ? "view-restore-symbolic" : "view-fullscreen-symbolic");
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->expand), label);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->expand), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                 -1);
}

static void toggle_expanded(GtkWidget *widget, const char *name, GVariant *parameter) {
  if (!on_escape(widget, NULL, NULL))
    g_object_set(widget, "expanded", TRUE, NULL);
}

static void ms_sim_pane_set_property(GObject *object, guint id, const GValue *value,
                                     GParamSpec *property) {
  MsSimPane *self = MS_SIM_PANE(object);
  self->expanded = g_value_get_boolean(value);
  show_expanded(self);
  if (!self->expanded)
    return;
  ms_workspace_finish_typing(self->workspace);
  if (!gtk_widget_grab_focus(GTK_WIDGET(ms_arena_panel_arena(self->arena_panel))))
    gtk_widget_grab_focus(GTK_WIDGET(self->expand));
}

static void ms_sim_pane_get_property(GObject *object, guint id, GValue *value,
                                     GParamSpec *property) {
  g_value_set_boolean(value, MS_SIM_PANE(object)->expanded);
}

static int least_size(GtkWidget *child, GtkOrientation orientation, int for_size) {
  int minimum = 0;
  gtk_widget_measure(child, orientation, for_size, &minimum, NULL, NULL, NULL);
  return minimum;
}

static void ms_sim_pane_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                int *minimum, int *natural, int *minimum_baseline,
                                int *natural_baseline) {
  MsSimPane *self = MS_SIM_PANE(widget);
  int fight = least_size(self->fight, orientation, -1);
  int details = least_size(self->details, orientation, -1);
  bool across = orientation == GTK_ORIENTATION_HORIZONTAL;
  *minimum = across ? MAX(fight, details) : fight + details;
  *natural = across ? MAX(*minimum, NATURAL_WIDTH) : *minimum;
}

static bool has_menu(MsSimPane *self) {
  const MsScene *scene = ms_playback_scene(self->playback);
  return scene && ms_scene_has_turns(scene) && ms_playback_is_steered(self->playback);
}

static void ms_sim_pane_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  MsSimPane *self = MS_SIM_PANE(widget);
  GtkAllocation fight = {0, 0, width, height};
  if (gtk_widget_get_visible(self->details)) {
    GtkAllocation details = fight;
    if (width >= WIDE) {
      details.width = MAX(SIDE_WIDTH, least_size(self->details, GTK_ORIENTATION_HORIZONTAL, -1));
      details.x = fight.width = width - details.width;
    } else {
      int most =
          height - MAX(DETAILS_HEIGHT, least_size(self->details, GTK_ORIENTATION_VERTICAL, width));
      int wanted = MIN((int)(height * fight_share), most) + (has_menu(self) ? MENU_HEIGHT : 0);
      most = height - least_size(self->details, GTK_ORIENTATION_VERTICAL, width);
      details.y = fight.height =
          MAX(least_size(self->fight, GTK_ORIENTATION_VERTICAL, width), MIN(wanted, most));
      details.height = height - details.y;
    }
    gtk_widget_size_allocate(self->details, &details, -1);
  }
  gtk_widget_size_allocate(self->fight, &fight, -1);
}

static void ms_sim_pane_dispose(GObject *object) {
  MsSimPane *self = MS_SIM_PANE(object);
  if (self->workspace)
    g_signal_handlers_disconnect_by_data(self->workspace, self);
  g_clear_pointer(&self->fight, gtk_widget_unparent);
  g_clear_pointer(&self->details, gtk_widget_unparent);
  g_clear_object(&self->workspace);
  G_OBJECT_CLASS(ms_sim_pane_parent_class)->dispose(object);
}

static void ms_sim_pane_class_init(MsSimPaneClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  object_class->dispose = ms_sim_pane_dispose;
  object_class->get_property = ms_sim_pane_get_property;
  object_class->set_property = ms_sim_pane_set_property;
  widget_class->measure = ms_sim_pane_measure;
  widget_class->size_allocate = ms_sim_pane_size_allocate;
  g_object_class_install_property(object_class, PROP_EXPANDED,
                                  g_param_spec_boolean("expanded", NULL, NULL, FALSE,
                                                       G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_css_name(widget_class, "simpane");
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/editor/sim-pane.ui");
  gtk_widget_class_bind_template_child(widget_class, MsSimPane, fight);
  gtk_widget_class_bind_template_child(widget_class, MsSimPane, details);
  gtk_widget_class_bind_template_child(widget_class, MsSimPane, title);
  gtk_widget_class_bind_template_child(widget_class, MsSimPane, versus);
  gtk_widget_class_bind_template_child(widget_class, MsSimPane, players);
  gtk_widget_class_bind_template_child(widget_class, MsSimPane, player);
  gtk_widget_class_bind_template_child(widget_class, MsSimPane, expand);
  gtk_widget_class_bind_template_child(widget_class, MsSimPane, pages);
  gtk_widget_class_install_action(widget_class, "sim.expanded", NULL, toggle_expanded);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void ms_sim_pane_init(MsSimPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  show_expanded(self);
}

/* So that a look at another page does not take the keys from the sheet. */
static void keep_focus_off_tabs(MsSimPane *self) {
  GtkWidget *tab = gtk_widget_get_first_child(gtk_widget_get_first_child(self->details));
  for (; tab; tab = gtk_widget_get_next_sibling(tab))
    gtk_widget_set_focus_on_click(tab, FALSE);
}

static GtkWidget *new_health_page(MsSimPane *self) {
  GtkWidget *chart = ms_health_chart_new(self->playback);
  GtkWidget *page = g_object_new(GTK_TYPE_OVERLAY, "child", chart, NULL);
  GtkWidget *button = ms_picture_button_new(chart, NULL);
  g_object_set(button, "has-frame", FALSE, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START,
               NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(page), button);
  return page;
}

static void add_pages(MsSimPane *self) {
  self->report = MS_REPORT_VIEW(ms_report_view_new(self->workspace));
  self->states = MS_STATES_PAGE(ms_states_page_new(self->playback));
  GtkWidget *scrolled = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "child", self->report, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->report), "inset");
  gtk_stack_add_titled(self->pages, scrolled, NULL, _("Report"));
  gtk_stack_add_titled(self->pages, new_health_page(self), NULL, _("Health"));
  gtk_stack_add_titled(self->pages, ms_event_log_new(self->playback), NULL, _("Log"));
  gtk_stack_add_titled(self->pages, GTK_WIDGET(self->states), NULL, _("States"));
  g_signal_connect_swapped(self->report, "replay", G_CALLBACK(ms_playback_show_fight),
                           self->playback);
  g_signal_connect_swapped(self->states, "opened", G_CALLBACK(on_transition_opened), self);
}

static void add_opponent_picker(MsSimPane *self) {
  GtkWidget *picker = ms_row_picker_new(table_of(self, MS_TABLE_PLAYERS), _("Player"),
                                        _("Each row’s target player"));
  self->match_level =
      GTK_CHECK_BUTTON(gtk_check_button_new_with_mnemonic(_("At the _monster’s level")));
  gtk_box_append(GTK_BOX(gtk_popover_get_child(GTK_POPOVER(picker))),
                 GTK_WIDGET(self->match_level));
  self->own_level = gtk_button_new_with_mnemonic(_("Type This Row’s Player _Level"));
  gtk_box_append(GTK_BOX(gtk_popover_get_child(GTK_POPOVER(picker))), self->own_level);
  g_signal_connect_swapped(self->own_level, "clicked", G_CALLBACK(on_own_level_clicked), self);
  gtk_menu_button_set_popover(self->players, picker);
  ms_row_picker_set_current(MS_ROW_PICKER(picker), MS_NO_ROW);
  g_signal_connect_swapped(picker, "chosen", G_CALLBACK(ms_workspace_choose_player),
                           self->workspace);
  g_signal_connect_swapped(self->match_level, "toggled", G_CALLBACK(on_match_level_toggled), self);
  g_signal_connect_swapped(self->workspace, "opponent-changed", G_CALLBACK(on_opponent_changed),
                           self);
}

GtkWidget *ms_sim_pane_new(MsWorkspace *workspace) {
  MsSimPane *self = g_object_new(MS_TYPE_SIM_PANE, NULL);
  self->workspace = g_object_ref(workspace);
  self->playback = ms_driver_attach(workspace, GTK_WIDGET(self));
  self->arena_panel = MS_ARENA_PANEL(ms_arena_panel_new(workspace, self->playback));
  gtk_box_append(GTK_BOX(self->fight), GTK_WIDGET(self->arena_panel));
  add_pages(self);
  keep_focus_off_tabs(self);
  add_opponent_picker(self);
  g_signal_connect_swapped(self->arena_panel, "leaving", G_CALLBACK(shrink), self);
  g_signal_connect_swapped(ms_arena_panel_arena(self->arena_panel), "picked", G_CALLBACK(show_unit),
                           self);
  g_signal_connect_object(self->playback, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
