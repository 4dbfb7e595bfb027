<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/monstersheet/Monstersheet/sim">
    <file>sim-pane.ui</file>
    <file>ringside.ui</file>
    <file>style.css</file>
    <file>timeline.ui</file>
    <file>transport.ui</file>
  </gresource>
</gresources>
