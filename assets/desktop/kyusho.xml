<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-kyusho-session">
    <comment>Kyusho session</comment>
    <comment xml:lang="ja">Kyushoのセッション</comment>
    <comment xml:lang="it">Sessione di Kyusho</comment>
    <icon name="kyusho"/>
    <glob pattern="*.kyusho"/>
  </mime-type>
</mime-info>
