<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-0.6698" y="-3.3326" rotation="45" scaleX="1.4792" scaleY="0.7396" />
<Platform type="Platform" material="" x="1.5143" y="-3.5" rotation="0" scaleX="6.3023" scaleY="2.0919" />
<Block type="SquareSmall" material="wood" x="0.7143" y="-2.6006" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.7143" y="-2.1556" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.2643" y="-2.6006" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.2643" y="-2.1556" rotation="0" />
<Block type="RectBig" material="wood" x="1.4893" y="-1.8156" rotation="0" />
<Block type="CircleSmall" material="wood" x="0.6988" y="-1.4806" rotation="0" />
<Block type="CircleSmall" material="wood" x="2.2888" y="-1.4806" rotation="0" />
<Platform type="Platform" material="" x="4.7884" y="-3.1801" rotation="45" scaleX="2.8277" scaleY="1.4138" />
<Platform type="Platform" material="" x="6.3111" y="-3.5" rotation="0" scaleX="3.7586" scaleY="3.9989" />
<Block type="RectMedium" material="stone" x="5.4061" y="-1.3653" rotation="90" />
<Block type="RectMedium" material="stone" x="7.1661" y="-1.3653" rotation="90" />
<Block type="RectBig" material="stone" x="6.2861" y="-0.4003" rotation="0" />
<Block type="Triangle" material="stone" x="6.2791" y="0.1347" rotation="0" />
<Pig type="BasicMedium" material="" x="6.2861" y="-1.8253" rotation="0" />
<Pig type="BasicSmall" material="" x="1.4908" y="-1.4826" rotation="0" />
<Pig type="BasicSmall" material="" x="1.4908" y="-2.6076" rotation="0" />
</GameObjects>
</Level>
