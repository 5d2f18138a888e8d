<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chalknet/Chalknet">
    <file alias="gtk/menus.ui">menus.ui</file>
    <file alias="icons/scalable/apps/org.chalknet.Chalknet.svg">../data/icons/org.chalknet.Chalknet.svg</file>
    <file>compare-view.ui</file>
    <file>data-cells.ui</file>
    <file>data-panel.ui</file>
    <file>data-pattern.ui</file>
    <file>data-patterns.ui</file>
    <file>data-plane.ui</file>
    <file>data.css</file>
    <file>export-dialog.ui</file>
    <file>first-weights-dialog.ui</file>
    <file>forecast-view.ui</file>
    <file>import-column.ui</file>
    <file>import-dialog.ui</file>
    <file>lecture.css</file>
    <file>lesson-panel.ui</file>
    <file>model-dialog.ui</file>
    <file>model-panel.ui</file>
    <file>notice-bar.ui</file>
    <file>page-card.ui</file>
    <file>page-editor.ui</file>
    <file>page-strip.ui</file>
    <file>panel-card.ui</file>
    <file>picture-dialog.ui</file>
    <file>practice-view.ui</file>
    <file>practice.css</file>
    <file>setup-panel.ui</file>
    <file>share-dialog.ui</file>
    <file>short-item.ui</file>
    <file>shortcuts.ui</file>
    <file>side-bar.ui</file>
    <file>style.css</file>
    <file>text-table.ui</file>
    <file>timeline-bar.ui</file>
    <file>trace-view.ui</file>
    <file>transport.ui</file>
    <file>try-panel.ui</file>
    <file>until-popover.ui</file>
    <file>what-if-panel.ui</file>
    <file>window.ui</file>
    <file>worksheet-dialog.ui</file>
  </gresource>
</gresources>
