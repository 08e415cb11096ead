<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdWhite" />
<Bird type="BirdYellow" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="0.774" y="-3.1793" rotation="45" scaleX="2.8346" scaleY="1.4173" />
<Platform type="Platform" material="" x="2.2069" y="-3.5" rotation="0" scaleX="3.4754" scaleY="4.0087" />
<Block type="RectSmall" material="stone" x="1.4919" y="-1.7772" rotation="90" />
<Block type="RectSmall" material="stone" x="2.8719" y="-1.7772" rotation="90" />
<Block type="RectMedium" material="stone" x="2.1819" y="-1.2272" rotation="0" />
<Block type="RectFat" material="wood" x="1.5969" y="-0.6772" rotation="90" />
<Block type="RectFat" material="wood" x="2.7669" y="-0.6772" rotation="90" />
<Block type="RectMedium" material="wood" x="2.1819" y="-0.1272" rotation="0" />
<Block type="RectTiny" material="wood" x="1.4919" y="0.2128" rotation="90" />
<Block type="RectTiny" material="wood" x="1.4919" y="0.6578" rotation="90" />
<Block type="RectTiny" material="wood" x="2.8719" y="0.2128" rotation="90" />
<Block type="RectTiny" material="wood" x="2.8719" y="0.6578" rotation="90" />
<Block type="RectMedium" material="wood" x="2.1819" y="0.9978" rotation="0" />
<Block type="SquareTiny" material="wood" x="1.5769" y="1.2278" rotation="0" />
<Block type="SquareTiny" material="wood" x="2.7869" y="1.2278" rotation="0" />
<Platform type="Platform" material="" x="4.6342" y="-3.3711" rotation="45" scaleX="1.1389" scaleY="0.5695" />
<Platform type="Platform" material="" x="6.7231" y="-3.5" rotation="0" scaleX="6.1252" scaleY="1.6107" />
<Block type="RectTiny" material="ice" x="5.8181" y="-2.7546" rotation="90" />
<Block type="RectTiny" material="ice" x="5.8181" y="-2.3096" rotation="90" />
<Block type="RectTiny" material="ice" x="7.5781" y="-2.7546" rotation="90" />
<Block type="RectTiny" material="ice" x="7.5781" y="-2.3096" rotation="90" />
<Block type="RectBig" material="ice" x="6.6981" y="-1.9696" rotation="0" />
<Block type="RectTiny" material="wood" x="5.8181" y="-1.6296" rotation="90" />
<Block type="RectTiny" material="wood" x="5.8181" y="-1.1846" rotation="90" />
<Block type="RectTiny" material="wood" x="7.5781" y="-1.6296" rotation="90" />
<Block type="RectTiny" material="wood" x="7.5781" y="-1.1846" rotation="90" />
<Block type="RectBig" material="wood" x="6.6981" y="-0.8446" rotation="0" />
<Block type="TriangleHole" material="ice" x="6.6981" y="-0.2996" rotation="0" />
<Platform type="Platform" material="" x="6.7231" y="1.3422" rotation="0" scaleX="6.1252" scaleY="0.4688" />
<Block type="RectTiny" material="wood" x="5.8181" y="1.7222" rotation="90" />
<Block type="RectTiny" material="wood" x="5.8181" y="2.1672" rotation="90" />
<Block type="RectTiny" material="wood" x="7.5781" y="1.7222" rotation="90" />
<Block type="RectTiny" material="wood" x="7.5781" y="2.1672" rotation="90" />
<Block type="RectBig" material="wood" x="6.6981" y="2.5072" rotation="0" />
<Block type="RectSmall" material="wood" x="5.8181" y="3.0572" rotation="90" />
<Block type="RectSmall" material="wood" x="7.5781" y="3.0572" rotation="90" />
<Block type="RectBig" material="wood" x="6.6981" y="3.6072" rotation="0" />
<Block type="SquareTiny" material="stone" x="5.9031" y="3.8372" rotation="0" />
<Block type="SquareTiny" material="stone" x="7.4931" y="3.8372" rotation="0" />
<Pig type="BasicMedium" material="" x="6.6981" y="1.8872" rotation="0" />
<Pig type="BasicSmall" material="" x="2.1834" y="1.3308" rotation="0" />
<Pig type="BasicSmall" material="" x="6.6996" y="-2.7616" rotation="0" />
<Pig type="BasicSmall" material="" x="2.1834" y="0.2058" rotation="0" />
</GameObjects>
</Level>
