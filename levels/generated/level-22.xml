<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdYellow" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="wood" x="0.6952" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="2.0752" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="1.3852" y="-2.51" rotation="0" />
<Block type="RectTiny" material="wood" x="0.6952" y="-2.17" rotation="90" />
<Block type="RectTiny" material="wood" x="0.6952" y="-1.725" rotation="90" />
<Block type="RectTiny" material="wood" x="2.0752" y="-2.17" rotation="90" />
<Block type="RectTiny" material="wood" x="2.0752" y="-1.725" rotation="90" />
<Block type="RectMedium" material="wood" x="1.3852" y="-1.385" rotation="0" />
<Block type="TriangleHole" material="stone" x="1.3852" y="-0.84" rotation="0" />
<Platform type="Platform" material="" x="4.2433" y="-3.3536" rotation="45" scaleX="1.2939" scaleY="0.6469" />
<Platform type="Platform" material="" x="5.8553" y="-3.5" rotation="0" scaleX="4.58" scaleY="1.8298" />
<Block type="RectSmall" material="wood" x="4.9503" y="-2.4745" rotation="90" />
<Block type="RectSmall" material="wood" x="6.7103" y="-2.4745" rotation="90" />
<Block type="RectBig" material="stone" x="5.8303" y="-1.9245" rotation="0" />
<Block type="RectFat" material="stone" x="5.0553" y="-1.3745" rotation="90" />
<Block type="RectFat" material="stone" x="6.6053" y="-1.3745" rotation="90" />
<Block type="RectBig" material="stone" x="5.8303" y="-0.8245" rotation="0" />
<Block type="RectTiny" material="wood" x="5.0353" y="-0.4845" rotation="90" />
<Block type="RectTiny" material="wood" x="6.6253" y="-0.4845" rotation="90" />
<Pig type="BasicSmall" material="" x="5.8318" y="-0.4915" rotation="0" />
<Pig type="BasicSmall" material="" x="5.8318" y="-2.6915" rotation="0" />
<Pig type="BasicSmall" material="" x="1.3867" y="-2.177" rotation="0" />
</GameObjects>
</Level>
