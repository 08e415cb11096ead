<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="SquareSmall" material="wood" x="-0.9247" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="-0.9247" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.6253" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.6253" y="-2.825" rotation="0" />
<Block type="RectBig" material="stone" x="-0.1497" y="-2.485" rotation="0" />
<Block type="RectSmall" material="stone" x="-1.0297" y="-1.935" rotation="90" />
<Block type="RectSmall" material="stone" x="0.7303" y="-1.935" rotation="90" />
<Block type="RectBig" material="wood" x="-0.1497" y="-1.385" rotation="0" />
<Block type="SquareTiny" material="ice" x="-0.9447" y="-1.155" rotation="0" />
<Block type="SquareTiny" material="ice" x="0.6453" y="-1.155" rotation="0" />
<Platform type="Platform" material="" x="2.4807" y="-3.3025" rotation="45" scaleX="1.746" scaleY="0.873" />
<Platform type="Platform" material="" x="4.872" y="-3.5" rotation="0" scaleX="6.8556" scaleY="2.4692" />
<Block type="RectSmall" material="ice" x="3.302" y="-2.2699" rotation="90" />
<Block type="RectSmall" material="ice" x="4.682" y="-2.2699" rotation="90" />
<Block type="RectMedium" material="wood" x="3.992" y="-1.7199" rotation="0" />
<Block type="RectSmall" material="wood" x="5.012" y="-2.2699" rotation="90" />
<Block type="RectSmall" material="wood" x="6.392" y="-2.2699" rotation="90" />
<Block type="RectMedium" material="wood" x="5.702" y="-1.7199" rotation="0" />
<Block type="RectFat" material="ice" x="4.262" y="-1.1699" rotation="90" />
<Block type="RectFat" material="ice" x="5.432" y="-1.1699" rotation="90" />
<Block type="RectMedium" material="ice" x="4.847" y="-0.6199" rotation="0" />
<Block type="RectTiny" material="stone" x="4.157" y="-0.2799" rotation="90" />
<Block type="RectTiny" material="stone" x="4.157" y="0.1651" rotation="90" />
<Block type="RectTiny" material="stone" x="5.537" y="-0.2799" rotation="90" />
<Block type="RectTiny" material="stone" x="5.537" y="0.1651" rotation="90" />
<Block type="RectMedium" material="stone" x="4.847" y="0.5051" rotation="0" />
<Block type="CircleSmall" material="wood" x="4.2465" y="0.8401" rotation="0" />
<Block type="CircleSmall" material="wood" x="5.4565" y="0.8401" rotation="0" />
<Block type="RectSmall" material="ice" x="7.8809" y="-3.06" rotation="90" />
<Block type="RectSmall" material="ice" x="9.2609" y="-3.06" rotation="90" />
<Block type="RectMedium" material="ice" x="8.5709" y="-2.51" rotation="0" />
<Block type="RectTiny" material="wood" x="7.8809" y="-2.17" rotation="90" />
<Block type="RectTiny" material="wood" x="7.8809" y="-1.725" rotation="90" />
<Block type="RectTiny" material="wood" x="9.2609" y="-2.17" rotation="90" />
<Block type="RectTiny" material="wood" x="9.2609" y="-1.725" rotation="90" />
<Block type="RectMedium" material="wood" x="8.5709" y="-1.385" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.9859" y="-1.045" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.9859" y="-0.6" rotation="0" />
<Block type="SquareSmall" material="wood" x="9.1559" y="-1.045" rotation="0" />
<Block type="SquareSmall" material="wood" x="9.1559" y="-0.6" rotation="0" />
<Block type="RectMedium" material="wood" x="8.5709" y="-0.26" rotation="0" />
<Block type="RectTiny" material="stone" x="7.9659" y="0.08" rotation="90" />
<Block type="RectTiny" material="stone" x="9.1759" y="0.08" rotation="90" />
<Pig type="BasicSmall" material="" x="8.5724" y="-1.052" rotation="0" />
<Pig type="BasicSmall" material="" x="4.8485" y="-1.3869" rotation="0" />
<TNT type="" material="" x="3.992" y="-2.3649" rotation="0" />
</GameObjects>
</Level>
