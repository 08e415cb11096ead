; Angry Birds, as the skua agent sees it. Lengths are in world units with y up, and times in seconds.
;
; One thing moves at a time: a bird, then whatever it set going (its fragments, its egg, a block), each from where it
; began. It flies, slides or rolls, and a tall block topples about its foot. So motion has one set of fluents, and
; each collision grounds once for each solid.
;
; Blocks that carry a building do not move. A hit gives one a shove, which passes on to its neighbours, and `upset`
; is the chance that it has been broken or brought down. For a pig, that is the chance that it is dead. The
; relations between solids are worked out from the scene, so collapse grounds only for real neighbours.
;
; Events that are enabled together fire in the order in which they are written here.
(define (domain birds-detailed)
  (:requirements :adl :fluents :time)
  (:types
    thing aim mark material side gust - object
    bird offspring solid - thing
    platform loose - solid
    pig block - loose
    tnt - block)
  (:constants wood stone ice soft - material  s1 s2 s3 s4 - side)

  (:predicates
    ; The choices. An aim is a pull and a range of angles; a mark is a place at which the bird may be tapped.
    (follows ?next ?b - bird) (loaded ?b - bird) (in-play ?b - bird) (spent ?b - bird) (between-shots)
    (may-aim ?b - bird ?a - aim) (may-tap ?a - aim ?k - mark)
    (open ?k - mark) (untouched ?b - bird)
    (boosts ?b - bird) (splits ?b - bird) (lays ?b - bird) (has-fuse ?t - thing) (bursts ?t - thing)
    (child-of ?c - offspring ?b - bird)
    ; The flight.
    (queued ?t - thing) (moving ?t - thing) (idle) (flying) (stopped) (fuse-burns)
    (touching ?s - solid) (seeks-side) (rounds-corner) (knocked ?o - loose) (in-contact) (on-ground) (rubbing) (rebounding) (dragged)
    (floor ?s - solid ?f - side) (settles) (sliding) (rolling) (halted) (walled) (grounded) (steady)
    ; The structure.
    (round ?s - solid) (rolls ?o - loose) (made-of ?o - loose ?m - material)
    (jostles ?a ?b - loose) (rests-on ?upper ?lower - loose) (may-fall-on ?k - block ?o - loose)
    (tall ?o - loose) (sweeps ?k - block ?o - loose) (tipped ?o - loose) (tipping ?k - block) (toppling) (struck ?o - loose)
    (perched ?k - block ?lower - loose) (lies ?t - thing) (moved ?o - loose)
    (broken ?o - loose) (gone ?s - solid) (exploded ?t - tnt) (blasting) (singed ?o - loose)
    (stirred ?o - loose) (dead ?p - pig) (pig-killed))

  (:functions
    (angle) (lowest-angle) (highest-angle) (aim-rate)    ; In degrees.
    (pull-share ?a - aim) (from-angle ?a - aim) (to-angle ?a - aim) (mark-x ?k - mark)
    (pivot-x) (pivot-y) (pull) (launch-speed) (game-step) (ground) (ground-roughness) (near-edge) (far-edge)
    (boost ?b - bird) (turn ?c - offspring) (drop-speed ?c - offspring) (fuse-time)
    ; Whatever can fly.
    (start-x ?t - thing) (start-y ?t - thing) (start-vx ?t - thing) (start-vy ?t - thing) (start-trust ?t - thing)
    (radius-of ?t - thing) (mass-of ?t - thing) (gravity-of ?t - thing) (bounce-of ?t - thing) (hops-of ?t - thing)
    (friction-of ?t - thing) (drag-of ?t - thing) (spin-drag-of ?t - thing) (stray-of ?t - thing)
    (slip-share-of ?t - thing)                           ; Of its slip, what friction can take from its speed: all, unless it rolls.
    (roll-drag-of ?t - thing)
    (bite-of ?t - thing ?m - material)                   ; Damage for each unit of speed.
    ; What flies now. `trust` is the chance that the flight is still as modelled.
    (x) (y) (vx) (vy) (radius) (mass) (gravity) (bounce) (bite ?m - material)
    (spin) (airtime) (drag) (friction) (stray)                 ; Spin is the speed of its rim.
    (slip-share) (roll-drag) (brake) (floor-left) (floor-right)
    (sense)                                              ; 1 if it slips or topples to the right, and -1 if to the left.
    (hops-left) (grip) (trust) (fuse) (queue-length)
    ; A gust pushes within a box. Forces that the agent finds are added as processes of their own.
    (field-left ?g - gust) (field-right ?g - gust) (field-bottom ?g - gust) (field-top ?g - gust)
    (push-x ?g - gust) (push-y ?g - gust)
    ; The contact. A solid is a circle, or lies behind four sides; either way it is within a box.
    (nx) (ny) (depth) (speed) (closing) (kick) (rub) (recoil) (roughness ?s - solid) (springiness ?s - solid)
    (gap ?f - side) (near-nx ?f - side) (near-ny ?f - side)
    (left ?s - solid) (right ?s - solid) (bottom ?s - solid) (top ?s - solid)
    (cx ?s - solid) (cy ?s - solid) (size ?s - solid)
    (side-nx ?s - solid ?f - side) (side-ny ?s - solid ?f - side) (side-offset ?s - solid ?f - side)
    (side-left ?s - solid ?f - side) (side-right ?s - solid ?f - side)
    ; Toppling, in radians from upright. A block meets what it sweeps at a tilt, which is negative to the left.
    (foot ?o - loose) (stature ?o - loose) (inertia ?o - loose) (balance-of ?o - loose) (lean-of ?o - loose)
    (last-left ?o - loose) (last-right ?o - loose) (meets-at ?k - block ?o - loose) (lever ?k - block ?o - loose)
    (start-rate ?o - loose) (fling ?o - loose) (tilt) (tilt-rate) (balance) (lean) (last-tilt)
    ; Damage and collapse.
    (life ?o - loose) (defence ?o - loose)
    (heft ?o - loose)                                    ; Its mass, with a part of what it carries.
    (stability ?o - loose)                               ; The shove that topples it half the time.
    (blow ?o - loose)                                    ; The chance that its last damage was really dealt.
    (shove ?o - loose) (upset ?o - loose) (menace ?p - pig) (ceiling ?p - pig)
    (jostle-share ?a ?b - loose) (dependence ?upper ?lower - loose) (fall-chance ?k - block ?o - loose)
    ; A blast does near/d + far * (1 - d/reach) of damage at a distance d.
    (reach-of ?t - thing) (near-of ?t - thing) (far-of ?t - thing) (push-of ?t - thing)
    (blast-x) (blast-y) (reach) (near) (far) (push) (blast-trust) (distance ?o - loose)
    ; A later bird's harm counts for less, since the scene will not be quite as foreseen.
    (worth ?o - loose) (urgency-of ?b - bird) (urgency) (harm))

  ; ---- Aiming

  (:process raise-angle
    :parameters (?b - bird)
    :precondition (and (loaded ?b) (< (angle) (highest-angle)))
    :effect (increase (angle) (* #t (aim-rate))))

  ; The game applies gravity before it moves a body, which costs half a step's worth of upward speed.
  (:action release
    :parameters (?b - bird ?a - aim)
    :precondition (and (loaded ?b) (may-aim ?b ?a) (>= (angle) (from-angle ?a)) (<= (angle) (to-angle ?a)))
    :effect (and
      (not (loaded ?b)) (not (between-shots)) (in-play ?b) (untouched ?b) (queued ?b) (increase (queue-length) 1)
      (forall (?k - mark) (when (may-tap ?a ?k) (open ?k)))
      (forall (?o - loose) (when (>= (upset ?o) 0.6) (gone ?o)))
      (forall (?k - block) (when (and (rolls ?k) (lies ?k) (not (broken ?k))) (moved ?k)))
      (forall (?p - pig) (assign (menace ?p) 0))
      (assign (urgency) (urgency-of ?b))
      (assign (start-x ?b) (- (pivot-x) (* (pull) (pull-share ?a) (cos (* (angle) 0.017453292519943)))))
      (assign (start-y ?b) (- (pivot-y) (* (pull) (pull-share ?a) (sin (* (angle) 0.017453292519943)))))
      (assign (start-vx ?b) (* (launch-speed) (pull-share ?a) (cos (* (angle) 0.017453292519943))))
      (assign (start-vy ?b) (- (* (launch-speed) (pull-share ?a) (sin (* (angle) 0.017453292519943)))
                               (* (gravity-of ?b) (/ (game-step) 2))))
      (assign (angle) (lowest-angle))))

  ; ---- Powers

  (:action boost
    :parameters (?b - bird ?k - mark)
    :precondition (and (boosts ?b) (untouched ?b) (flying) (open ?k) (>= (x) (mark-x ?k)) (<= (x) (+ (mark-x ?k) 0.03)))
    :effect (and
      (not (untouched ?b)) (scale-up (trust) 0.97)
      (increase (vx) (/ (* (boost ?b) (vx)) (sqrt (+ (* (vx) (vx)) (* (vy) (vy))))))
      (increase (vy) (/ (* (boost ?b) (vy)) (sqrt (+ (* (vx) (vx)) (* (vy) (vy))))))))

  (:action split
    :parameters (?b - bird ?k - mark)
    :precondition (and (splits ?b) (untouched ?b) (flying) (open ?k) (>= (x) (mark-x ?k)) (<= (x) (+ (mark-x ?k) 0.03)))
    :effect (and
      (not (untouched ?b)) (not (flying)) (stopped)
      (forall (?c - offspring)
        (when (child-of ?c ?b)
          (and (queued ?c) (increase (queue-length) 1) (assign (start-x ?c) (x)) (assign (start-y ?c) (y))
               (assign (start-vx ?c) (- (* (vx) (cos (turn ?c))) (* (vy) (sin (turn ?c)))))
               (assign (start-vy ?c) (+ (* (vx) (sin (turn ?c))) (* (vy) (cos (turn ?c))))))))))

  (:action drop-egg
    :parameters (?b - bird ?k - mark)
    :precondition (and (lays ?b) (untouched ?b) (flying) (open ?k) (>= (x) (mark-x ?k)) (<= (x) (+ (mark-x ?k) 0.03)))
    :effect (and
      (not (untouched ?b)) (increase (vy) (boost ?b)) (scale-up (trust) 0.8)
      (forall (?c - offspring)
        (when (child-of ?c ?b)
          (and (queued ?c) (increase (queue-length) 1) (assign (start-x ?c) (x)) (assign (start-y ?c) (y))
               (assign (start-vx ?c) 0) (assign (start-vy ?c) (- (drop-speed ?c))))))))

  (:action explode
    :parameters (?b - bird ?k - mark)
    :precondition (and (has-fuse ?b) (moving ?b) (flying) (open ?k) (>= (x) (mark-x ?k)) (<= (x) (+ (mark-x ?k) 0.03)))
    :effect (and (not (flying)) (stopped)))

  ; ---- Flight

  (:event take-off
    :parameters (?t - thing)
    :precondition (and (queued ?t) (idle))
    :effect (and
      (not (queued ?t)) (not (idle)) (moving ?t) (flying) (decrease (queue-length) 1) (not (lies ?t))
      (assign (slip-share) (slip-share-of ?t)) (assign (roll-drag) (roll-drag-of ?t))
      (assign (x) (start-x ?t)) (assign (y) (start-y ?t)) (assign (vx) (start-vx ?t)) (assign (vy) (start-vy ?t))
      (assign (radius) (radius-of ?t)) (assign (mass) (mass-of ?t)) (assign (gravity) (gravity-of ?t))
      (assign (bounce) (bounce-of ?t)) (assign (hops-left) (hops-of ?t)) (assign (trust) (start-trust ?t))
      (assign (fuse) (fuse-time)) (assign (spin) 0) (assign (airtime) 0) (assign (friction) (friction-of ?t))
      (assign (stray) (stray-of ?t)) (assign (drag) (drag-of ?t)) (when (> (drag-of ?t) 0) (dragged))
      (forall (?m - material) (assign (bite ?m) (bite-of ?t ?m)))))

  (:process fly
    :parameters ()
    :precondition (flying)
    :effect (and (increase (x) (* #t (vx))) (increase (y) (* #t (vy))) (decrease (vy) (* #t (gravity)))
                 (increase (airtime) (* #t 1))))

  (:process slow-down
    :parameters ()
    :precondition (and (flying) (dragged))
    :effect (and (decrease (vx) (* #t (* (drag) (vx)))) (decrease (vy) (* #t (* (drag) (vy))))))

  (:process drift
    :parameters (?g - gust)
    :precondition (and (flying) (>= (x) (field-left ?g)) (<= (x) (field-right ?g)) (>= (y) (field-bottom ?g)) (<= (y) (field-top ?g)))
    :effect (and (increase (vx) (* #t (/ (push-x ?g) (mass)))) (increase (vy) (* #t (/ (push-y ?g) (mass))))))

  (:process burn-fuse
    :parameters ()
    :precondition (fuse-burns)
    :effect (decrease (fuse) (* #t 1)))

  (:event fuse-ends
    :parameters ()
    :precondition (and (flying) (fuse-burns) (<= (fuse) 0))
    :effect (and (not (flying)) (stopped)))

  (:event leave-field
    :parameters ()
    :precondition (and (flying) (or (>= (x) (far-edge)) (and (<= (x) (near-edge)) (<= (vx) 0))))
    :effect (and (not (flying)) (stopped)))

  ; ---- Sliding and rolling. The floor takes up the part of gravity that is square to it. The way along it is (ny, -nx).

  (:event begin-sliding
    :parameters ()
    :precondition (and (flying) (settles))
    :effect (and
      (not (settles)) (sliding)
      (assign (vx) (* (ny) (- (* (vx) (ny)) (* (vy) (nx))))) (assign (vy) (* (nx) (- (* (vy) (nx)) (* (vx) (ny)))))
      (when (>= (- (* (vx) (ny)) (* (vy) (nx))) (spin)) (assign (sense) 1))
      (when (< (- (* (vx) (ny)) (* (vy) (nx))) (spin)) (assign (sense) -1))))

  (:process slide
    :parameters ()
    :precondition (and (flying) (sliding))
    :effect (and
      (increase (vx) (* #t (* (gravity) (ny) (- (nx) (* (sense) (grip) (ny))))))
      (increase (vy) (* #t (* (gravity) (ny) (+ (ny) (* (sense) (grip) (nx))))))
      (increase (spin) (* #t (* (gravity) (ny) (sense) (grip) (- (/ 1 (slip-share)) 1))))
      (decrease (airtime) (* #t 1))))

  ; What cannot roll has no spin, so it has now stopped.
  (:event begin-rolling
    :parameters ()
    :precondition (and (flying) (sliding) (<= (* (sense) (- (* (vx) (ny)) (* (vy) (nx)) (spin))) 0))
    :effect (and
      (not (sliding)) (rolling) (assign (brake) (* 0.5 (roll-drag) (spin)))
      (when (or (grounded) (< (roll-drag) 0.1)) (steady)) (when (not (or (grounded) (< (roll-drag) 0.1))) (not (steady)))))

  (:process roll
    :parameters ()
    :precondition (and (flying) (rolling) (not (steady)))
    :effect (and
      (increase (vx) (* #t (- (* (gravity) (nx) (ny) (- 1 (slip-share))) (* (roll-drag) (vx)))))
      (increase (vy) (* #t (- (* (gravity) (+ (* (ny) (ny)) (* (slip-share) (nx) (nx)))) (* (roll-drag) (vy)))))
      (increase (spin) (* #t (- (* (gravity) (nx) (- 1 (slip-share))) (* (roll-drag) (spin)))))
      (decrease (airtime) (* #t 1))))

  ; A steady brake is far cheaper to follow than drag. It serves where drag is slight, and on the ground, where most
  ; misses end. There it stops a thing in the same place.
  (:process roll-steadily
    :parameters ()
    :precondition (and (flying) (rolling) (steady))
    :effect (and
      (increase (vx) (* #t (* (ny) (- (* (gravity) (nx) (- 1 (slip-share))) (brake)))))
      (increase (vy) (* #t (+ (* (gravity) (+ (* (ny) (ny)) (* (slip-share) (nx) (nx)))) (* (brake) (nx)))))
      (increase (spin) (* #t (- (* (gravity) (nx) (- 1 (slip-share))) (brake))))
      (decrease (airtime) (* #t 1))))

  (:event halt
    :parameters ()
    :precondition (and (flying) (rolling) (<= (spin) 0.15) (>= (spin) -0.15) (< (* (abs (nx)) (- 1 (slip-share))) 0.04))
    :effect (and (not (flying)) (stopped) (halted)))

  (:event leave-floor
    :parameters ()
    :precondition (and (flying) (or (sliding) (rolling)) (or (<= (x) (floor-left)) (>= (x) (floor-right))))
    :effect (and (not (sliding)) (not (rolling))))

  ; ---- Contact: first its normal, then its effect on the solid, then the rebound

  (:event touch-ground
    :parameters ()
    :precondition (and (flying) (<= (- (y) (radius)) (ground)))
    :effect (and (not (flying)) (on-ground) (assign (depth) (- (+ (ground) (radius)) (y)))))

  (:event touch-round
    :parameters (?s - solid)
    :precondition (and
      (flying) (round ?s) (not (gone ?s))
      (>= (x) (left ?s)) (<= (x) (right ?s)) (>= (y) (bottom ?s)) (<= (y) (top ?s))
      (<= (+ (* (- (x) (cx ?s)) (- (x) (cx ?s))) (* (- (y) (cy ?s)) (- (y) (cy ?s))))
          (* (+ (size ?s) (radius)) (+ (size ?s) (radius)))))
    :effect (and
      (not (flying)) (touching ?s) (assign (depth) 0)
      (assign (nx) (/ (- (x) (cx ?s)) (+ (size ?s) (radius))))
      (assign (ny) (/ (- (y) (cy ?s)) (+ (size ?s) (radius))))))

  ; A block that an earlier bird has moved is met where it came to lie.
  (:event touch-moved
    :parameters (?k - block)
    :precondition (and
      (flying) (moved ?k)
      (<= (+ (^ (- (x) (start-x ?k)) 2) (^ (- (y) (start-y ?k)) 2)) (^ (+ (radius-of ?k) (radius)) 2)))
    :effect (and
      (not (flying)) (touching ?k) (assign (depth) 0)
      (assign (nx) (/ (- (x) (start-x ?k)) (+ (radius-of ?k) (radius))))
      (assign (ny) (/ (- (y) (start-y ?k)) (+ (radius-of ?k) (radius))))))

  (:event touch-sides
    :parameters (?s - solid)
    :precondition (and
      (flying) (not (round ?s)) (not (gone ?s))
      (>= (x) (left ?s)) (<= (x) (right ?s)) (>= (y) (bottom ?s)) (<= (y) (top ?s))
      (forall (?f - side) (<= (- (+ (* (side-nx ?s ?f) (x)) (* (side-ny ?s ?f) (y))) (radius)) (side-offset ?s ?f)))
      (<= (+ (^ (max 0 (- (+ (* (side-nx ?s s1) (x)) (* (side-ny ?s s1) (y))) (side-offset ?s s1))) 2)
             (^ (max 0 (- (+ (* (side-nx ?s s2) (x)) (* (side-ny ?s s2) (y))) (side-offset ?s s2))) 2)
             (^ (max 0 (- (+ (* (side-nx ?s s3) (x)) (* (side-ny ?s s3) (y))) (side-offset ?s s3))) 2)
             (^ (max 0 (- (+ (* (side-nx ?s s4) (x)) (* (side-ny ?s s4) (y))) (side-offset ?s s4))) 2))
          (* 1.02 (radius) (radius))))
    :effect (and
      (not (flying)) (touching ?s) (seeks-side)
      (forall (?f - side)
        (and (assign (near-nx ?f) (side-nx ?s ?f)) (assign (near-ny ?f) (side-ny ?s ?f))
             (assign (gap ?f) (- (+ (* (side-nx ?s ?f) (x)) (* (side-ny ?s ?f) (y))) (side-offset ?s ?f)))))))

  ; Beyond two sides at once is a corner, from which the normal points to the flier.
  (:event find-side
    :parameters (?f - side)
    :precondition (and (seeks-side) (forall (?g - side) (>= (gap ?f) (gap ?g))))
    :effect (and
      (not (seeks-side)) (assign (depth) (- (radius) (gap ?f)))
      (when (<= (gap ?f) 0.01) (and (assign (nx) (near-nx ?f)) (assign (ny) (near-ny ?f))))
      (when (> (gap ?f) 0.01)
        (and (rounds-corner)
             (assign (nx) (+ (* (max 0 (gap s1)) (near-nx s1)) (* (max 0 (gap s2)) (near-nx s2))
                             (* (max 0 (gap s3)) (near-nx s3)) (* (max 0 (gap s4)) (near-nx s4))))
             (assign (ny) (+ (* (max 0 (gap s1)) (near-ny s1)) (* (max 0 (gap s2)) (near-ny s2))
                             (* (max 0 (gap s3)) (near-ny s3)) (* (max 0 (gap s4)) (near-ny s4))))))))

  (:event round-corner
    :parameters ()
    :precondition (rounds-corner)
    :effect (and
      (not (rounds-corner)) (assign (depth) (max 0 (- (radius) (sqrt (+ (^ (nx) 2) (^ (ny) 2))))))
      (assign (nx) (/ (nx) (sqrt (+ 1e-9 (^ (nx) 2) (^ (ny) 2))))) (assign (ny) (/ (ny) (sqrt (+ 1e-9 (^ (nx) 2) (^ (ny) 2)))))
      (when (and (> (+ (^ (vx) 2) (^ (vy) 2)) 9) (exists (?f ?g - side) (and (not (= ?g ?f)) (> (gap ?f) 0.02) (> (gap ?g) 0.02))))
        (scale-up (trust) 0.7))))

  (:event measure-contact
    :parameters (?s - solid)
    :precondition (and (touching ?s) (not (seeks-side)) (not (rounds-corner)) (not (in-contact)))
    :effect (and
      (in-contact) (not (grounded))
      (assign (speed) (sqrt (+ (* (vx) (vx)) (* (vy) (vy)))))
      (assign (closing) (max 0 (- 0 (* (vx) (nx)) (* (vy) (ny)))))
      (assign (recoil) (max (bounce) (springiness ?s))) (assign (grip) (sqrt (* (friction) (roughness ?s))))))

  ; What would hardly rebound from a side that faces up stays on it.
  (:event find-floor
    :parameters (?s - solid ?f - side)
    :precondition (and
      (touching ?s) (in-contact) (floor ?s ?f) (not (settles)) (< (* (recoil) (closing)) 0.8)
      (> (+ (* (nx) (side-nx ?s ?f)) (* (ny) (side-ny ?s ?f))) 0.998))
    :effect (and
      (settles)
      (assign (floor-left) (+ (side-left ?s ?f) (* (nx) (radius)))) (assign (floor-right) (+ (side-right ?s ?f) (* (nx) (radius))))))

  (:event hit-ground
    :parameters ()
    :precondition (on-ground)
    :effect (and
      (not (on-ground)) (grounded) (rubbing) (assign (nx) 0) (assign (ny) 1) (assign (grip) (sqrt (* (friction) (ground-roughness))))
      (assign (kick) (* (+ 1 (bounce)) (max 0 (- (vy)))))
      (when (< (* (bounce) (- (vy))) 0.8) (and (settles) (assign (floor-left) -1000) (assign (floor-right) 1000)))
      (scale-up (trust) 0.95)))

  ; The least rebound takes a thing over a corner in a few hops, and not in endless events.
  (:event hit-platform
    :parameters (?s - platform)
    :precondition (and (touching ?s) (in-contact))
    :effect (and
      (not (touching ?s)) (not (in-contact)) (rubbing) (walled)
      (when (settles) (assign (kick) (* (+ 1 (recoil)) (closing))))
      (when (not (settles)) (assign (kick) (+ (closing) (max (* 0.4 (max 0.3 (ny))) (* (recoil) (closing))))))
      (scale-up (trust) (max 0.84 (- 1 (* 0.03 (max 0 (- (closing) 0.4))))))))

  ; The game counts the whole speed as damage, however glancing the hit. What stands on something gives way only
  ; to the part of a blow that is level or upward.
  (:event hit-loose
    :parameters (?o - loose ?m - material)
    :precondition (and (touching ?o) (in-contact) (made-of ?o ?m))
    :effect (and
      (not (touching ?o)) (not (in-contact)) (rubbing) (stirred ?o) (scale-up (trust) (max 0.8 (- 0.97 (* 0.1 (closing)))))
      (decrease (life ?o) (max 0 (- (* (speed) (bite ?m)) (defence ?o))))
      (assign (blow ?o) (* (trust) (min 1 (+ 0.55 (/ (closing) (+ (speed) 0.01))))))
      (assign (kick) (/ (* (+ 1 (recoil)) (closing)) (+ 1 (* (/ (mass) (heft ?o)) (- 1 (* 0.9 (max 0 (ny)) (max 0 (ny))))))))
      (increase (shove ?o) (* (trust) (+ 1 (recoil)) (/ (* (mass) (heft ?o)) (+ (mass) (heft ?o)))
                              (+ (* (closing) (- 1 (max 0 (ny)))) (* 0.3 (speed) (max 0 (ny))))))
      (increase (harm) (* (urgency) (worth ?o) (trust) 0.2 (- 1 (upset ?o)) (min 1 (/ (* (speed) (bite ?m)) (life ?o)))))
      (when (and (not (rolls ?o)) (>= (* (closing) (mass) (- 1 (max 0 (ny)))) (* 1.5 (stability ?o)))) (gone ?o))
      (when (and (or (rolls ?o) (tall ?o)) (< (* (speed) (bite ?m)) (+ (life ?o) (defence ?o)))) (knocked ?o))))

  ; A block that is sent on its way takes the whole impulse. Its support then takes up the part that points down.
  (:event knock-away
    :parameters (?k - block)
    :precondition (and (knocked ?k) (rolls ?k) (rebounding))
    :effect (and
      (not (knocked ?k))
      (when (> (* (mass) (abs (- (* (rub) (ny)) (* (kick) (nx))))) (* 0.2 (heft ?k)))
        (and (gone ?k) (not (moved ?k)) (queued ?k) (increase (queue-length) 1) (assign (start-trust ?k) (trust))
             (assign (start-vx ?k) (* (/ (mass) (heft ?k)) (- (* (rub) (ny)) (* (kick) (nx)))))
             (assign (start-vy ?k) (max -2 (* (/ (mass) (heft ?k)) (- 0 (* (rub) (nx)) (* (kick) (ny))))))))))

  ; It takes a tall block that it stood on with it, and that holds it up for a while.
  (:event drag-over
    :parameters (?k - block ?lower - loose)
    :precondition (and (queued ?k) (perched ?k ?lower) (tall ?lower) (not (gone ?lower)))
    :effect (and
      (gone ?lower) (tipped ?lower) (increase (queue-length) 1) (assign (start-trust ?lower) (start-trust ?k))
      (assign (start-rate ?lower) (/ (start-vx ?k) (stature ?lower)))
      (assign (start-vy ?k) (/ (stature ?lower) (max 1 (abs (start-vx ?k)))))))

  ; It turns about its foot, so a blow counts by its height. One near the foot kicks that away, and turns it backwards.
  (:event tip
    :parameters (?k - block)
    :precondition (and (knocked ?k) (tall ?k) (rebounding))
    :effect (and
      (not (knocked ?k)) (gone ?k) (tipped ?k) (increase (queue-length) 1) (assign (start-trust ?k) (trust))
      (assign (start-rate ?k) (/ (* (mass) (- (* (rub) (ny)) (* (kick) (nx))) (- (y) (foot ?k) (* 0.2 (stature ?k)))) (inertia ?k)))))

  ; The model is rough, so what lands close to a pig, and not behind a wall or over a roof, menaces it. A block
  ; may tumble on, and menaces from further off. That counts as harm, but kills nothing.
  (:event come-close
    :parameters (?p - pig)
    :precondition (and
      (or (rubbing) (halted)) (not (gone ?p)) (<= (y) (ceiling ?p))
      (or (not (walled)) (> (+ (* (nx) (- (cx ?p) (x))) (* (ny) (- (cy ?p) (y))) (radius)) -0.1))
      (> (* (trust) (- 1 (/ (sqrt (+ (^ (- (x) (cx ?p)) 2) (^ (- (y) (cy ?p)) 2))) (stray)))) (+ (menace ?p) 0.04)))
    :effect (and
      (assign (menace ?p) (* (trust) (- 1 (/ (sqrt (+ (^ (- (x) (cx ?p)) 2) (^ (- (y) (cy ?p)) 2))) (stray)))))
      (increase (harm) (* (urgency) (worth ?p) 0.3
                          (- (* (trust) (- 1 (/ (sqrt (+ (^ (- (x) (cx ?p)) 2) (^ (- (y) (cy ?p)) 2))) (stray)))) (menace ?p))))))

  ; Friction works against the slip of the rim along the surface, as far as the push on the surface allows.
  (:event scrape
    :parameters (?t - thing)
    :precondition (and (rubbing) (moving ?t))
    :effect (and
      (not (rubbing)) (rebounding) (assign (airtime) 0) (scale-up (spin) (exp (- (* (spin-drag-of ?t) (airtime)))))
      (assign (rub) (max (- (* (grip) (kick)))
                         (min (* (grip) (kick))
                              (* (slip-share-of ?t)
                                 (- (* (vx) (ny)) (* (vy) (nx)) (* (spin) (exp (- (* (spin-drag-of ?t) (airtime))))))))))))

  (:event rebound
    :parameters (?t - thing)
    :precondition (and (rebounding) (moving ?t) (forall (?k - block) (not (knocked ?k))))
    :effect (and
      (not (rebounding)) (not (sliding)) (not (rolling)) (not (walled)) (decrease (hops-left) 1)
      (forall (?b - bird) (not (untouched ?b)))
      (increase (x) (* (nx) (+ (depth) 0.01))) (increase (y) (* (ny) (+ (depth) 0.01)))
      (increase (vx) (- (* (nx) (kick)) (* (rub) (ny))))
      (increase (vy) (+ (* (ny) (kick)) (* (rub) (nx))))
      (increase (spin) (* (rub) (- (/ 1 (slip-share-of ?t)) 1)))
      (when (has-fuse ?t) (fuse-burns))
      (when (and (> (hops-left) 0) (> (trust) 0.3) (or (< (ny) 0.995) (> (kick) 2) (> (abs (- (vx) (rub))) 0.1))) (flying))
      (when (not (and (> (hops-left) 0) (> (trust) 0.3) (or (< (ny) 0.995) (> (kick) 2) (> (abs (- (vx) (rub))) 0.1)))) (stopped))))

  (:event lie-still
    :parameters (?k - block)
    :precondition (and (stopped) (moving ?k) (not (lies ?k)))
    :effect (and (lies ?k) (assign (start-x ?k) (x)) (assign (start-y ?k) (y))))

  (:event come-to-rest
    :parameters (?t - thing)
    :precondition (and (stopped) (moving ?t) (not (blasting)))
    :effect (and
      (not (stopped)) (not (moving ?t)) (not (fuse-burns)) (not (dragged)) (idle)
      (not (settles)) (not (sliding)) (not (rolling)) (not (halted))
      (when (bursts ?t)
        (and (blasting) (assign (blast-x) (x)) (assign (blast-y) (y)) (assign (blast-trust) (sqrt (trust)))
             (assign (reach) (reach-of ?t)) (assign (near) (near-of ?t)) (assign (far) (far-of ?t))
             (assign (push) (push-of ?t))))))

  ; ---- Toppling

  (:event begin-toppling
    :parameters (?k - block)
    :precondition (and (tipped ?k) (idle))
    :effect (and
      (not (tipped ?k)) (not (idle)) (tipping ?k) (toppling) (decrease (queue-length) 1) (assign (trust) (start-trust ?k))
      (assign (tilt) 0) (assign (tilt-rate) (abs (start-rate ?k))) (assign (balance) (balance-of ?k)) (assign (lean) (lean-of ?k))
      (when (>= (start-rate ?k) 0) (and (assign (sense) 1) (assign (last-tilt) (last-right ?k))))
      (when (< (start-rate ?k) 0) (and (assign (sense) -1) (assign (last-tilt) (last-left ?k))))))

  ; Its weight holds it back until its centre has passed over its foot.
  (:process topple
    :parameters ()
    :precondition (toppling)
    :effect (and (increase (tilt) (* #t (tilt-rate))) (increase (tilt-rate) (* #t (* (lean) (sin (- (tilt) (balance))))))))

  (:event rock-back
    :parameters (?k - block)
    :precondition (and (tipping ?k) (<= (tilt-rate) 0.02))
    :effect (and (not (tipping ?k)) (not (toppling)) (not (gone ?k)) (idle)))

  (:event strike
    :parameters (?k - block ?o - loose ?m - material)
    :precondition (and
      (tipping ?k) (sweeps ?k ?o) (made-of ?o ?m) (not (gone ?o)) (not (struck ?o))
      (> (* (sense) (meets-at ?k ?o)) 0) (>= (tilt) (abs (meets-at ?k ?o))))
    :effect (and
      (struck ?o) (stirred ?o) (assign (blow ?o) (* 0.9 (trust))) (scale-up (trust) 0.9) (scale-up (tilt-rate) 0.6)
      (decrease (life ?o) (max 0 (- (* (tilt-rate) (lever ?k ?o) (bite-of ?k ?m)) (defence ?o))))
      (increase (shove ?o) (* (trust) 0.4 (heft ?k) (tilt-rate) (lever ?k ?o)))
      (when (or (tall ?o) (rolls ?o)) (and (gone ?o) (increase (queue-length) 1) (assign (start-trust ?o) (* 0.9 (trust)))))
      (when (tall ?o) (and (tipped ?o) (assign (start-rate ?o) (* (sense) (tilt-rate) (/ (heft ?k) (+ (heft ?k) (heft ?o)))))))
      (when (rolls ?o)
        (and (queued ?o) (assign (start-vy ?o) 0)
             (assign (start-vx ?o) (* (sense) (tilt-rate) (lever ?k ?o) (/ (heft ?k) (+ (heft ?k) (heft ?o)))))))))

  (:event fall-flat
    :parameters (?k - block)
    :precondition (and (tipping ?k) (>= (tilt) (last-tilt)))
    :effect (and
      (not (tipping ?k)) (not (toppling)) (idle) (stirred ?k)
      (assign (fling ?k) (* (sense) (stature ?k) (min 1.5 (+ 0.5 (* 0.5 (abs (start-rate ?k)))))))
      (assign (upset ?k) (max (upset ?k) (trust)))
      (increase (harm) (* (urgency) (worth ?k) (max 0 (- (trust) (upset ?k)))))))

  ; A block falls when all that held it up is gone. One that has toppled throws it forwards.
  (:event drop
    :parameters (?k - block ?lower - loose)
    :precondition (and (idle) (perched ?k ?lower) (gone ?lower) (not (tipped ?lower)) (not (gone ?k)))
    :effect (and
      (gone ?k) (queued ?k) (increase (queue-length) 1) (assign (start-trust ?k) (max 0.5 (* 0.8 (upset ?lower))))
      (assign (start-vx ?k) (fling ?lower)) (assign (start-vy ?k) 0)))

  ; ---- Blasts

  (:event tnt-explodes
    :parameters (?t - tnt)
    :precondition (and (>= (upset ?t) 0.5) (not (exploded ?t)) (not (blasting)))
    :effect (and
      (exploded ?t) (broken ?t) (gone ?t) (blasting)
      (assign (blast-x) (cx ?t)) (assign (blast-y) (cy ?t)) (assign (blast-trust) (upset ?t))
      (assign (reach) (reach-of ?t)) (assign (near) (near-of ?t)) (assign (far) (far-of ?t))
      (assign (push) (push-of ?t))))

  ; Near the edge of the blast, a small error means a miss.
  (:event blast-spreads
    :parameters ()
    :precondition (blasting)
    :effect (and
      (not (blasting))
      (forall (?o - loose)
        (when (and (not (broken ?o))
                   (<= (sqrt (+ (* (- (cx ?o) (blast-x)) (- (cx ?o) (blast-x))) (* (- (cy ?o) (blast-y)) (- (cy ?o) (blast-y)))))
                       (+ (reach) (/ (size ?o) 2))))
          (and (singed ?o)
               (assign (distance ?o)
                       (sqrt (+ 0.01 (* (- (cx ?o) (blast-x)) (- (cx ?o) (blast-x))) (* (- (cy ?o) (blast-y)) (- (cy ?o) (blast-y)))))))))))

  (:event feel-blast
    :parameters (?o - loose)
    :precondition (singed ?o)
    :effect (and
      (not (singed ?o)) (stirred ?o)
      (assign (blow ?o) (* (blast-trust) (min 1 (+ 0.8 (* 0.4 (- (reach) (distance ?o)))))))
      (decrease (life ?o) (+ (/ (near) (distance ?o)) (* (far) (max 0 (- 1 (/ (distance ?o) (reach)))))))
      (increase (shove ?o) (* (blast-trust) (push)
                              (+ (/ (near) (distance ?o)) (* (far) (max 0 (- 1 (/ (distance ?o) (reach))))))))))

  ; ---- Collapse, between flights. Each event raises a chance or a shove by a clear margin, so every cascade ends.

  (:event break
    :parameters (?o - loose)
    :precondition (and (stirred ?o) (not (broken ?o)) (<= (life ?o) 0))
    :effect (and
      (broken ?o) (gone ?o) (not (moved ?o)) (assign (upset ?o) (max (upset ?o) (blow ?o)))
      (increase (harm) (* (urgency) (worth ?o) (max 0 (- (blow ?o) (upset ?o)))))))

  (:event jostle
    :parameters (?a ?b - loose)
    :precondition (and
      (idle) (stirred ?a) (jostles ?a ?b) (> (- (* (shove ?a) (jostle-share ?a ?b)) (* 1.2 (shove ?b))) 0.25))
    :effect (and (stirred ?b) (assign (shove ?b) (* (shove ?a) (jostle-share ?a ?b)))))

  (:event unsettle
    :parameters (?o - loose)
    :precondition (and (idle) (stirred ?o) (> (- (/ (shove ?o) (+ (shove ?o) (stability ?o))) (upset ?o)) 0.1))
    :effect (and
      (assign (upset ?o) (/ (shove ?o) (+ (shove ?o) (stability ?o))))
      (increase (harm) (* (urgency) (worth ?o) (- (/ (shove ?o) (+ (shove ?o) (stability ?o))) (upset ?o))))))

  (:event lose-support
    :parameters (?upper ?lower - loose)
    :precondition (and
      (idle) (stirred ?lower) (rests-on ?upper ?lower)
      (> (- (* (upset ?lower) (dependence ?upper ?lower)) (upset ?upper)) 0.1))
    :effect (and
      (stirred ?upper) (assign (upset ?upper) (* (upset ?lower) (dependence ?upper ?lower)))
      (increase (harm) (* (urgency) (worth ?upper) (- (* (upset ?lower) (dependence ?upper ?lower)) (upset ?upper))))))

  (:event fall-on
    :parameters (?k - block ?o - loose)
    :precondition (and
      (idle) (stirred ?k) (may-fall-on ?k ?o) (not (broken ?k))
      (> (- (* (upset ?k) (fall-chance ?k ?o)) (upset ?o)) 0.1))
    :effect (and
      (stirred ?o) (assign (upset ?o) (* (upset ?k) (fall-chance ?k ?o)))
      (increase (harm) (* (urgency) (worth ?o) (- (* (upset ?k) (fall-chance ?k ?o)) (upset ?o))))))

  ; It is more likely dead than not.
  (:event pig-dies
    :parameters (?p - pig)
    :precondition (and (not (dead ?p)) (>= (upset ?p) 0.5))
    :effect (and (dead ?p) (pig-killed)))

  ; ---- The next bird

  (:event end-shot
    :parameters (?b - bird)
    :precondition (and (in-play ?b) (idle) (<= (queue-length) 0) (not (blasting)))
    :effect (and (not (in-play ?b)) (spent ?b) (between-shots) (not (untouched ?b))
                 (forall (?k - mark) (not (open ?k))) (forall (?o - loose) (not (struck ?o)))))

  (:event load-next-bird
    :parameters (?b ?next - bird)
    :precondition (and (spent ?b) (follows ?next ?b))
    :effect (and (not (follows ?next ?b)) (loaded ?next))))
