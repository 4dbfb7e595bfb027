#include "ui/sim/arena-panel.h"

#include "ui/sim/command-panel.h"
#include "ui/sim/playback-controls.h"
#include "ui/sim/row-picker.h"
#include "ui/sim/unit-card.h"
#include "ui/widgets/menus.h"

#include <adwaita.h>
#include <glib/gi18n.h>

enum { CARD_FRAME = 40 }; /* the width that a popover adds to its child, with its shadow */

struct _MsArenaPanel {
  GtkWidget parent_instance;
  MsWorkspace *workspace;
  MsPlayback *playback;
  GtkLabel *remark;
  GtkStack *pages;
  AdwStatusPage *status;
  GtkWidget *mend, *arena, *transport;
  GtkPopover *card, *breeds;
  MsPlace card_row;
  MsPoint drop_at;
  bool held; /* paused only for as long as a popover is open */
};

G_DEFINE_FINAL_TYPE(MsArenaPanel, ms_arena_panel, GTK_TYPE_WIDGET)

static guint leaving_signal;

static MsTable *table_of(MsArenaPanel *self, MsTableKind kind) {
  return ms_document_table(ms_workspace_document(self->workspace), kind);
}

void ms_arena_panel_open(MsArenaPanel *self, MsPlace place) {
  if (!ms_table_exists(place.table) ||
      (place.row != MS_NO_ROW && !ms_row_exists(place.table, place.row)))
    return;
  g_signal_emit(self, leaving_signal, 0);
  ms_workspace_go_to(self->workspace, place);
  ms_workspace_reveal(self->workspace);
}

static void show_remark(MsArenaPanel *self) {
  g_autofree char *remark = ms_playback_dup_remark(self->playback);
  if (remark && strcmp(remark, gtk_label_get_text(self->remark)) != 0)
    gtk_label_set_text(self->remark, remark);
  gtk_widget_set_visible(GTK_WIDGET(self->remark), remark != NULL);
}

static void show_status(MsArenaPanel *self) {
  MsPlace cause;
  const char *failure = ms_playback_failure(self->playback, &cause);
  g_autofree char *description = g_markup_escape_text(
      failure ? failure : _("Give a breed a name and some hp, and it fights the player here."), -1);
  adw_status_page_set_title(self->status,
                            failure ? _("This Fight Cannot Run") : _("Nobody to Fight Yet"));
  adw_status_page_set_description(self->status, description);
  gtk_widget_set_visible(self->mend, failure && cause.table);
}

static void on_loaded(MsArenaPanel *self) {
  bool runs = ms_playback_scene(self->playback) != NULL;
  if (!runs)
    show_status(self);
  gtk_stack_set_visible_child(self->pages, runs ? self->arena : GTK_WIDGET(self->status));
  gtk_widget_set_visible(self->transport, runs);
  show_remark(self);
}

static void on_changed(MsArenaPanel *self) {
  if (ms_playback_is_steered(self->playback) && !ms_playback_is_paused(self->playback))
    gtk_widget_grab_focus(self->arena);
}

static void pop_up(MsArenaPanel *self, GtkPopover *popover, MsPoint pixel) {
  self->held = !ms_playback_is_paused(self->playback) &&
               !ms_scene_is_over(ms_playback_scene(self->playback));
  ms_playback_set_paused(self->playback, true);
  /* A unit may be out of view, and GTK finds no monitor for a popover that points off the screen.
   */
  pixel.x = CLAMP(pixel.x, 0, gtk_widget_get_width(self->arena));
  pixel.y = CLAMP(pixel.y, 0, gtk_widget_get_height(self->arena));
  gtk_widget_translate_coordinates(self->arena, GTK_WIDGET(self), pixel.x, pixel.y, &pixel.x,
                                   &pixel.y);
  gtk_popover_set_pointing_to(popover, &(GdkRectangle){(int)pixel.x - 8, (int)pixel.y - 8, 16, 16});
  gtk_popover_popup(popover);
}

static void on_closed(MsArenaPanel *self) {
  if (self->held)
    ms_playback_set_paused(self->playback, false);
  self->held = false;
}

/* Left of the arena, where the card hides no unit. If the window has no room there, along the edge
 * that is further from the unit. */
static void show_card(MsArenaPanel *self, MsPoint unit) {
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(self->arena));
  int width = gtk_widget_get_width(self->arena), card_width = 0;
  graphene_rect_t bounds;
  gtk_widget_measure(gtk_popover_get_child(self->card), GTK_ORIENTATION_HORIZONTAL, -1, NULL,
                     &card_width, NULL, NULL);
  bool outside = gtk_widget_compute_bounds(self->arena, window, &bounds) &&
                 bounds.origin.x > (float)card_width + CARD_FRAME;
  bool from_left_edge = !outside && unit.x > width / 2.0;
  gtk_popover_set_position(self->card, from_left_edge ? GTK_POS_RIGHT : GTK_POS_LEFT);
  pop_up(self, self->card, (MsPoint){outside || from_left_edge ? 0 : width, unit.y});
}

static void on_picked(MsArenaPanel *self, double x, double y) {
  const MsScene *scene = ms_playback_scene(self->playback);
  const MsUnitView *unit = ms_scene_unit(scene, ms_arena_view_selected(ms_arena_panel_arena(self)));
  if (!unit)
    return;
  MsTable *table = table_of(self, unit->is_member ? MS_TABLE_PLAYERS : MS_TABLE_BREEDS);
  self->card_row = (MsPlace){table, NULL, unit->origin->row};
  gtk_popover_set_child(self->card, ms_unit_card_new(scene, unit, table));
  show_card(self, (MsPoint){x, y});
}

static void on_pointed(MsArenaPanel *self, double x, double y) {
  const MsScene *scene = ms_playback_scene(self->playback);
  if (!scene || ms_scene_has_turns(scene) ||
      ms_subject_is_preview(ms_playback_subject(self->playback)))
    return;
  self->drop_at = ms_arena_view_locate(ms_arena_panel_arena(self), (MsPoint){x, y});
  pop_up(self, self->breeds, (MsPoint){x, y});
}

static void on_breed_chosen(MsArenaPanel *self, guint breed) {
  g_autoptr(GError) error = NULL;
  if (!ms_playback_drop(self->playback, breed, self->drop_at, &error))
    ms_workspace_tell(self->workspace, "%s", error->message);
}

static void add_breed(GtkWidget *widget, const char *name, GVariant *parameter) {
  MsArenaPanel *self = MS_ARENA_PANEL(widget);
  on_pointed(self, gtk_widget_get_width(self->arena) * 0.85,
             gtk_widget_get_height(self->arena) * 0.7);
}

static void open_unit(GtkWidget *widget, const char *name, GVariant *parameter) {
  MsArenaPanel *self = MS_ARENA_PANEL(widget);
  gtk_popover_popdown(self->card);
  ms_arena_panel_open(self, self->card_row);
}

static void open_cause(GtkWidget *widget, const char *name, GVariant *parameter) {
  MsArenaPanel *self = MS_ARENA_PANEL(widget);
  MsPlace cause;
  if (ms_playback_failure(self->playback, &cause) && cause.table)
    ms_arena_panel_open(self, cause);
}

static void ms_arena_panel_dispose(GObject *object) {
  GtkWidget *child = NULL;
  MS_ARENA_PANEL(object)->held = false;
  while ((child = gtk_widget_get_first_child(GTK_WIDGET(object))))
    gtk_widget_unparent(child);
  g_clear_object(&MS_ARENA_PANEL(object)->workspace);
  G_OBJECT_CLASS(ms_arena_panel_parent_class)->dispose(object);
}

static void ms_arena_panel_class_init(MsArenaPanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ms_arena_panel_dispose;
  leaving_signal = g_signal_new("leaving", MS_TYPE_ARENA_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/sim/arena-panel.ui");
  gtk_widget_class_bind_template_child(widget_class, MsArenaPanel, remark);
  gtk_widget_class_bind_template_child(widget_class, MsArenaPanel, pages);
  gtk_widget_class_bind_template_child(widget_class, MsArenaPanel, status);
  gtk_widget_class_bind_template_child(widget_class, MsArenaPanel, mend);
  gtk_widget_class_install_action(widget_class, "sim.add-breed", NULL, add_breed);
  gtk_widget_class_install_action(widget_class, "sim.open-unit", NULL, open_unit);
  gtk_widget_class_install_action(widget_class, "sim.open-cause", NULL, open_cause);
}

static void ms_arena_panel_init(MsArenaPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

static GtkPopover *adopt_popover(MsArenaPanel *self, GtkWidget *popover) {
  gtk_widget_set_parent(popover, GTK_WIDGET(self));
  gtk_popover_set_position(GTK_POPOVER(popover), GTK_POS_LEFT);
  g_signal_connect_swapped(popover, "closed", G_CALLBACK(on_closed), self);
  return GTK_POPOVER(popover);
}

GtkWidget *ms_arena_panel_new(MsWorkspace *workspace, MsPlayback *playback) {
  MsArenaPanel *self = g_object_new(MS_TYPE_ARENA_PANEL, NULL);
  self->workspace = g_object_ref(workspace);
  self->playback = playback;
  self->arena = ms_arena_view_new(playback);
  gtk_stack_add_child(self->pages, self->arena);
  gtk_stack_set_visible_child(self->pages, self->arena);
  gtk_widget_set_parent(ms_command_panel_new(playback, self->arena), GTK_WIDGET(self));
  self->transport = ms_playback_controls_new(playback);
  gtk_widget_set_parent(self->transport, GTK_WIDGET(self));
  self->card = adopt_popover(self, gtk_popover_new());
  gtk_popover_set_has_arrow(self->card, FALSE);
  ms_popover_return_focus(self->card);
  self->breeds = adopt_popover(
      self, ms_row_picker_new(table_of(self, MS_TABLE_BREEDS), _("Breed to add here"), NULL));

  g_signal_connect_swapped(self->arena, "picked", G_CALLBACK(on_picked), self);
  g_signal_connect_swapped(self->arena, "pointed", G_CALLBACK(on_pointed), self);
  g_signal_connect_swapped(self->breeds, "chosen", G_CALLBACK(on_breed_chosen), self);
  g_signal_connect_object(playback, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playback, "moved", G_CALLBACK(show_remark), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playback, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

MsArenaView *ms_arena_panel_arena(MsArenaPanel *self) {
  return MS_ARENA_VIEW(self->arena);
}
