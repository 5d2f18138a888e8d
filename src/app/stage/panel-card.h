/* One panel of the stage: its picture, and the buttons that choose what it shows. */
#pragma once

#include "app/stage/scene-view.h"

#define CHALKNET_TYPE_PANEL_CARD (panel_card_get_type ())
G_DECLARE_FINAL_TYPE (PanelCard, panel_card, CHALKNET, PANEL_CARD, AdwBin)

void panel_card_bind (PanelCard *self, Stage *stage, Panel panel);
SceneView *panel_card_get_scene_view (PanelCard *self);
