<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdBlack" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="ice" x="0.9458" y="-3.06" rotation="90" />
<Block type="RectFat" material="ice" x="2.4958" y="-3.06" rotation="90" />
<Block type="RectBig" material="ice" x="1.7208" y="-2.51" rotation="0" />
<Block type="RectFat" material="ice" x="0.9458" y="-1.96" rotation="90" />
<Block type="RectFat" material="ice" x="2.4958" y="-1.96" rotation="90" />
<Block type="RectBig" material="ice" x="1.7208" y="-1.41" rotation="0" />
<Block type="Circle" material="ice" x="1.7208" y="-0.91" rotation="0" />
<Platform type="Platform" material="" x="1.7458" y="0.5918" rotation="0" scaleX="5.8161" scaleY="0.4688" />
<Block type="SquareSmall" material="stone" x="0.9458" y="0.9718" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.9458" y="1.4168" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.4958" y="0.9718" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.4958" y="1.4168" rotation="0" />
<Block type="RectBig" material="stone" x="1.7208" y="1.7568" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.9458" y="2.0968" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.9458" y="2.5418" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.4958" y="2.0968" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.4958" y="2.5418" rotation="0" />
<Block type="RectBig" material="wood" x="1.7208" y="2.8818" rotation="0" />
<Block type="Triangle" material="wood" x="1.7138" y="3.4168" rotation="0" />
<Platform type="Platform" material="" x="4.6814" y="-3.3599" rotation="45" scaleX="1.2384" scaleY="0.6192" />
<Platform type="Platform" material="" x="6.923" y="-3.5" rotation="0" scaleX="6.5673" scaleY="1.7514" />
<Block type="RectMedium" material="ice" x="6.018" y="-2.0845" rotation="90" />
<Block type="RectMedium" material="ice" x="7.778" y="-2.0845" rotation="90" />
<Block type="RectBig" material="ice" x="6.898" y="-1.1195" rotation="0" />
<Block type="RectTiny" material="stone" x="6.018" y="-0.7795" rotation="90" />
<Block type="RectTiny" material="stone" x="6.018" y="-0.3345" rotation="90" />
<Block type="RectTiny" material="stone" x="7.778" y="-0.7795" rotation="90" />
<Block type="RectTiny" material="stone" x="7.778" y="-0.3345" rotation="90" />
<Block type="RectBig" material="stone" x="6.898" y="0.0055" rotation="0" />
<Block type="RectTiny" material="stone" x="6.103" y="0.3455" rotation="90" />
<Block type="RectTiny" material="stone" x="7.693" y="0.3455" rotation="90" />
<Pig type="BasicSmall" material="" x="1.7223" y="0.9648" rotation="0" />
<Pig type="BasicSmall" material="" x="6.8995" y="0.3385" rotation="0" />
<Pig type="BasicSmall" material="" x="1.7223" y="-3.277" rotation="0" />
</GameObjects>
</Level>
