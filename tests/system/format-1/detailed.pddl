; Angry Birds, as the skua agent sees it. Lengths are in world units with y up, and times in seconds.
;
; One thing flies at a time: a bird, then whatever it set going (its fragments, its egg, a round block), each from
; where it began. So the flight has one set of fluents, and each collision grounds once for each solid.
;
; Nothing else moves. A hit gives a solid a shove, which passes on to its neighbours, and `upset` is the chance
; that the solid has been broken, toppled or brought down. For a pig, that is the chance that it is dead. The
; relations between solids are worked out from the scene, so collapse grounds only for real neighbours.
;
; Events that are enabled together fire in the order in which they are written here.
(define (domain birds-detailed)
  (:requirements :adl :fluents :time)
  (:types
    thing aim mark material side field - object
    gust well - field
    bird offspring solid - thing
    platform loose - solid
    pig block - loose
    tnt - block)
  (:constants wood stone ice soft - material  s1 s2 s3 s4 - side)

  (:predicates
    ; The choices. An aim is a pull and a range of angles; a mark is a place at which the bird may be tapped.
    (follows ?next ?b - bird) (loaded ?b - bird) (in-play ?b - bird) (spent ?b - bird)
    (may-aim ?b - bird ?a - aim) (may-tap ?a - aim ?k - mark) (must-tap ?a - aim)
    (open ?k - mark) (owes-tap) (untouched ?b - bird)
    (boosts ?b - bird) (splits ?b - bird) (lays ?b - bird) (has-fuse ?t - thing) (bursts ?t - thing)
    (child-of ?c - offspring ?b - bird)
    ; The flight.
    (queued ?t - thing) (moving ?t - thing) (idle) (flying) (stopped) (fuse-burns)
    (touching ?s - solid) (seeks-side) (rounds-corner) (knocked ?o - loose) (in-contact) (on-ground) (rubbing) (rebounding) (dragged)
    (comes-from ?w - well ?s - solid) (let-go ?w - well)
    ; The structure.
    (round ?s - solid) (rolls ?o - loose) (made-of ?o - loose ?m - material)
    (jostles ?a ?b - loose) (rests-on ?upper ?lower - loose) (may-fall-on ?k - block ?o - loose)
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
    (bite-of ?t - thing ?m - material)                   ; Damage for each unit of speed.
    ; What flies now. `trust` is the chance that the flight is still as modelled.
    (x) (y) (vx) (vy) (radius) (mass) (gravity) (bounce) (bite ?m - material)
    (spin) (airtime) (drag) (friction) (stray)                 ; Spin is the speed of its rim.
    (hops-left) (grip) (trust) (fuse) (queue-length)
    ; Forces that the agent has found. A gust pushes within a box. A well pulls by spring * d + charge / d^2 within a radius.
    (field-left ?f - field) (field-right ?f - field) (field-bottom ?f - field) (field-top ?f - field)
    (push-x ?f - field) (push-y ?f - field)
    (field-x ?f - field) (field-y ?f - field) (field-radius ?f - field) (spring ?f - field) (charge ?f - field)
    ; The contact. A solid is a circle, or lies behind four sides; either way it is within a box.
    (nx) (ny) (depth) (speed) (closing) (kick) (rub) (recoil) (roughness ?s - solid) (springiness ?s - solid)
    (gap ?f - side) (near-nx ?f - side) (near-ny ?f - side)
    (left ?s - solid) (right ?s - solid) (bottom ?s - solid) (top ?s - solid)
    (cx ?s - solid) (cy ?s - solid) (size ?s - solid)
    (side-nx ?s - solid ?f - side) (side-ny ?s - solid ?f - side) (side-offset ?s - solid ?f - side)
    ; Damage and collapse.
    (life ?o - loose) (defence ?o - loose)
    (heft ?o - loose)                                    ; Its mass, with a part of what it carries.
    (stability ?o - loose)                               ; The shove that topples it half the time.
    (blow ?o - loose)                                    ; The chance that its last damage was really dealt.
    (shove ?o - loose) (upset ?o - loose) (menace ?p - pig)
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
      (not (loaded ?b)) (in-play ?b) (untouched ?b) (queued ?b) (increase (queue-length) 1)
      (forall (?k - mark) (when (may-tap ?a ?k) (open ?k)))
      (when (must-tap ?a) (owes-tap))
      (forall (?o - loose) (when (>= (upset ?o) 0.6) (gone ?o)))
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
      (not (untouched ?b)) (not (owes-tap)) (scale-up (trust) 0.97)
      (increase (vx) (/ (* (boost ?b) (vx)) (sqrt (+ (* (vx) (vx)) (* (vy) (vy))))))
      (increase (vy) (/ (* (boost ?b) (vy)) (sqrt (+ (* (vx) (vx)) (* (vy) (vy))))))))

  (:action split
    :parameters (?b - bird ?k - mark)
    :precondition (and (splits ?b) (untouched ?b) (flying) (open ?k) (>= (x) (mark-x ?k)) (<= (x) (+ (mark-x ?k) 0.03)))
    :effect (and
      (not (untouched ?b)) (not (owes-tap)) (not (flying)) (stopped)
      (forall (?c - offspring)
        (when (child-of ?c ?b)
          (and (queued ?c) (increase (queue-length) 1) (assign (start-x ?c) (x)) (assign (start-y ?c) (y))
               (assign (start-vx ?c) (- (* (vx) (cos (turn ?c))) (* (vy) (sin (turn ?c)))))
               (assign (start-vy ?c) (+ (* (vx) (sin (turn ?c))) (* (vy) (cos (turn ?c))))))))))

  (:action drop-egg
    :parameters (?b - bird ?k - mark)
    :precondition (and (lays ?b) (untouched ?b) (flying) (open ?k) (>= (x) (mark-x ?k)) (<= (x) (+ (mark-x ?k) 0.03)))
    :effect (and
      (not (untouched ?b)) (not (owes-tap)) (increase (vy) (boost ?b)) (scale-up (trust) 0.8)
      (forall (?c - offspring)
        (when (child-of ?c ?b)
          (and (queued ?c) (increase (queue-length) 1) (assign (start-x ?c) (x)) (assign (start-y ?c) (y))
               (assign (start-vx ?c) 0) (assign (start-vy ?c) (- (drop-speed ?c))))))))

  (:action explode
    :parameters (?b - bird ?k - mark)
    :precondition (and (has-fuse ?b) (moving ?b) (flying) (open ?k) (>= (x) (mark-x ?k)) (<= (x) (+ (mark-x ?k) 0.03)))
    :effect (and (not (owes-tap)) (not (flying)) (stopped)))

  ; ---- Flight

  (:event take-off
    :parameters (?t - thing)
    :precondition (and (queued ?t) (idle))
    :effect (and
      (not (queued ?t)) (not (idle)) (moving ?t) (flying) (decrease (queue-length) 1)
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

  (:process attract
    :parameters (?w - well)
    :precondition (and
      (flying) (not (let-go ?w))
      (<= (+ (^ (- (x) (field-x ?w)) 2) (^ (- (y) (field-y ?w)) 2)) (^ (field-radius ?w) 2)))
    :effect (and
      (increase (vx) (* #t (/ (* (- (field-x ?w) (x))
                                 (+ (spring ?w) (* (charge ?w) (^ (+ 0.01 (^ (- (x) (field-x ?w)) 2) (^ (- (y) (field-y ?w)) 2)) -1.5))))
                              (mass))))
      (increase (vy) (* #t (/ (* (- (field-y ?w) (y))
                                 (+ (spring ?w) (* (charge ?w) (^ (+ 0.01 (^ (- (x) (field-x ?w)) 2) (^ (- (y) (field-y ?w)) 2)) -1.5))))
                              (mass))))))

  (:event reach-source
    :parameters (?w - well ?s - solid)
    :precondition (and (comes-from ?w ?s) (touching ?s) (not (let-go ?w)))
    :effect (let-go ?w))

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
      (in-contact)
      (assign (speed) (sqrt (+ (* (vx) (vx)) (* (vy) (vy)))))
      (assign (closing) (max 0 (- 0 (* (vx) (nx)) (* (vy) (ny)))))
      (assign (recoil) (max (bounce) (springiness ?s))) (assign (grip) (sqrt (* (friction) (roughness ?s))))))

  ; The least rebound turns rolling and sliding into low hops, which follow a ramp without endless events.
  (:event hit-ground
    :parameters ()
    :precondition (on-ground)
    :effect (and
      (not (on-ground)) (rubbing) (assign (nx) 0) (assign (ny) 1) (assign (grip) (sqrt (* (friction) (ground-roughness))))
      (assign (kick) (max (* (+ 1 (bounce)) (- (vy))) (- (max 0.6 (* 0.2 (abs (vx)))) (vy))))
      (scale-up (trust) 0.95)))

  (:event hit-platform
    :parameters (?s - platform)
    :precondition (and (touching ?s) (in-contact))
    :effect (and
      (not (touching ?s)) (not (in-contact)) (rubbing)
      (assign (kick) (+ (closing) (max (* 0.6 (max 0.3 (ny))) (* (recoil) (closing)))))
      (scale-up (trust) (max 0.84 (- 1 (* 0.03 (max 0 (- (closing) 0.4))))))))

  ; The game counts the whole speed as damage, however glancing the hit. What stands on something gives way only
  ; to the part of a blow that is level or upward.
  (:event hit-loose
    :parameters (?o - loose ?m - material)
    :precondition (and (touching ?o) (in-contact) (made-of ?o ?m))
    :effect (and
      (not (touching ?o)) (not (in-contact)) (rubbing) (stirred ?o) (scale-up (trust) 0.8)
      (decrease (life ?o) (max 0 (- (* (speed) (bite ?m)) (defence ?o))))
      (assign (blow ?o) (* (trust) (min 1 (+ 0.55 (/ (closing) (+ (speed) 0.01))))))
      (assign (kick) (/ (* (+ 1 (recoil)) (closing)) (+ 1 (* (/ (mass) (heft ?o)) (- 1 (* 0.9 (max 0 (ny)) (max 0 (ny))))))))
      (increase (shove ?o) (* (trust) (+ 1 (recoil)) (/ (* (mass) (heft ?o)) (+ (mass) (heft ?o)))
                              (+ (* (closing) (- 1 (max 0 (ny)))) (* 0.3 (speed) (max 0 (ny))))))
      (increase (harm) (* (urgency) (worth ?o) (trust) 0.2 (- 1 (upset ?o)) (min 1 (/ (* (speed) (bite ?m)) (life ?o)))))
      (when (>= (* (closing) (mass) (- 1 (max 0 (ny)))) (* 1.5 (stability ?o))) (gone ?o))
      (when (and (rolls ?o) (< (* (speed) (bite ?m)) (+ (life ?o) (defence ?o)))) (knocked ?o))))

  ; A block that is sent on its way takes the whole impulse. Its support then takes up the part that points down.
  (:event knock-away
    :parameters (?k - block)
    :precondition (and (knocked ?k) (rebounding))
    :effect (and
      (not (knocked ?k))
      (when (> (* (mass) (abs (- (* (rub) (ny)) (* (kick) (nx))))) (* 0.4 (heft ?k)))
        (and (gone ?k) (queued ?k) (increase (queue-length) 1) (assign (start-trust ?k) (trust))
             (assign (start-vx ?k) (* (/ (mass) (heft ?k)) (- (* (rub) (ny)) (* (kick) (nx)))))
             (assign (start-vy ?k) (* (/ (mass) (heft ?k)) (- 0 (* (rub) (nx)) (* (kick) (ny)))))))))

  ; The model is rough, so what lands close to a pig has some chance of killing it. A block may tumble on, and has more.
  (:event come-close
    :parameters (?p - pig)
    :precondition (and
      (rubbing) (not (gone ?p))
      (> (* (trust) (- 1 (/ (sqrt (+ (^ (- (x) (cx ?p)) 2) (^ (- (y) (cy ?p)) 2))) (stray)))) (+ (menace ?p) 0.04)))
    :effect (and
      (pig-killed)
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
      (not (rebounding)) (decrease (hops-left) 1)
      (forall (?b - bird) (not (untouched ?b)))
      (increase (x) (* (nx) (+ (depth) 0.01))) (increase (y) (* (ny) (+ (depth) 0.01)))
      (increase (vx) (- (* (nx) (kick)) (* (rub) (ny))))
      (increase (vy) (+ (* (ny) (kick)) (* (rub) (nx))))
      (increase (spin) (* (rub) (- (/ 1 (slip-share-of ?t)) 1)))
      (when (has-fuse ?t) (fuse-burns))
      (when (and (> (hops-left) 0) (> (trust) 0.2) (or (< (ny) 0.99) (> (kick) 2) (> (abs (- (vx) (rub))) 0.25))) (flying))
      (when (not (and (> (hops-left) 0) (> (trust) 0.2) (or (< (ny) 0.99) (> (kick) 2) (> (abs (- (vx) (rub))) 0.25)))) (stopped))))

  (:event come-to-rest
    :parameters (?t - thing)
    :precondition (and (stopped) (moving ?t) (not (blasting)))
    :effect (and
      (not (stopped)) (not (moving ?t)) (not (fuse-burns)) (not (dragged)) (idle)
      (when (bursts ?t)
        (and (blasting) (assign (blast-x) (x)) (assign (blast-y) (y)) (assign (blast-trust) (sqrt (trust)))
             (assign (reach) (reach-of ?t)) (assign (near) (near-of ?t)) (assign (far) (far-of ?t))
             (assign (push) (push-of ?t))))))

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
      (broken ?o) (gone ?o) (assign (upset ?o) (max (upset ?o) (blow ?o)))
      (increase (harm) (* (urgency) (worth ?o) (max 0 (- (blow ?o) (upset ?o)))))))

  (:event jostle
    :parameters (?a ?b - loose)
    :precondition (and
      (idle) (stirred ?a) (jostles ?a ?b) (> (- (* (shove ?a) (jostle-share ?a ?b)) (* 1.2 (shove ?b))) 0.25))
    :effect (and (stirred ?b) (assign (shove ?b) (* (shove ?a) (jostle-share ?a ?b)))))

  (:event topple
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

  (:event pig-dies
    :parameters (?p - pig)
    :precondition (and (not (dead ?p)) (>= (upset ?p) 0.25))
    :effect (and (dead ?p) (pig-killed)))

  ; ---- The next bird

  (:event end-shot
    :parameters (?b - bird)
    :precondition (and (in-play ?b) (idle) (<= (queue-length) 0) (not (blasting)) (not (owes-tap)))
    :effect (and (not (in-play ?b)) (spent ?b) (not (untouched ?b)) (forall (?k - mark) (not (open ?k)))))

  (:event load-next-bird
    :parameters (?b ?next - bird)
    :precondition (and (spent ?b) (follows ?next ?b))
    :effect (and (not (spent ?b)) (loaded ?next))))
