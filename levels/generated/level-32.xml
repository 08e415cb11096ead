<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="0.1761" y="-3.1571" rotation="45" scaleX="3.031" scaleY="1.5155" />
<Platform type="Platform" material="" x="1.9542" y="-3.5" rotation="0" scaleX="4.485" scaleY="4.2865" />
<Block type="RectFat" material="stone" x="0.784" y="-1.6883" rotation="90" />
<Block type="RectFat" material="stone" x="0.784" y="-0.8233" rotation="90" />
<Block type="CircleSmall" material="stone" x="0.7885" y="-0.1733" rotation="0" />
<Block type="RectFat" material="wood" x="3.0744" y="-1.6883" rotation="90" />
<Block type="RectFat" material="wood" x="3.0744" y="-0.8233" rotation="90" />
<Block type="CircleSmall" material="wood" x="3.0789" y="-0.1733" rotation="0" />
<Platform type="Platform" material="" x="1.9542" y="0.8939" rotation="0" scaleX="4.485" scaleY="0.4688" />
<Block type="SquareSmall" material="wood" x="0.784" y="1.2739" rotation="90" />
<Block type="SquareSmall" material="wood" x="0.784" y="1.7189" rotation="90" />
<Block type="SquareSmall" material="wood" x="0.784" y="2.1639" rotation="90" />
<Block type="SquareSmall" material="wood" x="0.784" y="2.6089" rotation="90" />
<Block type="CircleSmall" material="wood" x="0.7885" y="3.0489" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.0744" y="1.2739" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.0744" y="1.7189" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.0744" y="2.1639" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.0744" y="2.6089" rotation="90" />
<Block type="CircleSmall" material="wood" x="3.0789" y="3.0489" rotation="0" />
<Platform type="Platform" material="" x="4.9438" y="-3.1962" rotation="45" scaleX="2.6853" scaleY="1.3427" />
<Platform type="Platform" material="" x="7.4238" y="-3.5" rotation="0" scaleX="6.8006" scaleY="3.7976" />
<Block type="SquareHole" material="stone" x="6.0788" y="-1.8498" rotation="0" />
<Block type="SquareHole" material="stone" x="6.9588" y="-1.8498" rotation="0" />
<Block type="SquareHole" material="stone" x="7.8388" y="-1.8498" rotation="0" />
<Block type="SquareHole" material="stone" x="8.7188" y="-1.8498" rotation="0" />
<Block type="SquareHole" material="wood" x="6.5188" y="-0.9948" rotation="0" />
<Block type="SquareHole" material="wood" x="7.3988" y="-0.9948" rotation="0" />
<Block type="SquareHole" material="wood" x="8.2788" y="-0.9948" rotation="0" />
<Platform type="Platform" material="" x="7.4238" y="1.0124" rotation="0" scaleX="6.8006" scaleY="0.4688" />
<Pig type="BasicSmall" material="" x="7.4003" y="-0.3518" rotation="0" />
<Pig type="BasicSmall" material="" x="1.9307" y="1.2669" rotation="0" />
<TNT type="" material="" x="1.9292" y="-1.7833" rotation="0" />
</GameObjects>
</Level>
