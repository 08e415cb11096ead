; 1 hoists, 1 acid tanks, 3 jigs.
(define (problem galvanising-1) (:domain galvanising)
  (:objects hoist1 - hoist
            jig1 jig2 jig3 - jig
            entry out - rack
            degrease acid1 flux - tank
            pot - kettle)
  (:init
    (over hoist1 entry) (reaches hoist1 entry) (reaches hoist1 degrease) (reaches hoist1 acid1) (reaches hoist1 flux) (reaches hoist1 pot) (reaches hoist1 out)
    (next entry degrease) (next degrease acid1) (next acid1 flux) (next flux pot) (next pot out) (exit out) (= (zinc pot) 452) (= (burner pot) 0.5)
    (vacant degrease) (wash degrease) (= (dose degrease) 0) (= (strength degrease) 1) (= (wear degrease) 0)
    (vacant acid1) (wash acid1) (= (dose acid1) 0) (= (strength acid1) 0.9) (= (wear acid1) 0.001)
    (vacant flux) (wash flux) (= (dose flux) 0) (= (strength flux) 1) (= (wear flux) 0)
    (vacant pot) (= (dose pot) 0) (= (strength pot) 1) (= (wear pot) 0)
    (wired jig1 entry) (lorry-waiting jig1) (at 60 (not (lorry-waiting jig1))) (= (chill jig1) 9)
      (= (needed jig1 degrease) 8) (= (tolerated jig1 degrease) 40) (= (needed jig1 acid1) 14) (= (tolerated jig1 acid1) 21) (= (needed jig1 flux) 3) (= (tolerated jig1 flux) 10) (= (needed jig1 pot) 4) (= (tolerated jig1 pot) 7)
    (wired jig2 entry) (lorry-waiting jig2) (at 90 (not (lorry-waiting jig2))) (= (chill jig2) 7)
      (= (needed jig2 degrease) 6) (= (tolerated jig2 degrease) 40) (= (needed jig2 acid1) 18) (= (tolerated jig2 acid1) 27) (= (needed jig2 flux) 3) (= (tolerated jig2 flux) 10) (= (needed jig2 pot) 5) (= (tolerated jig2 pot) 8)
    (wired jig3 entry) (lorry-waiting jig3) (at 150 (not (lorry-waiting jig3))) (= (chill jig3) 9)
      (= (needed jig3 degrease) 6) (= (tolerated jig3 degrease) 40) (= (needed jig3 acid1) 18) (= (tolerated jig3 acid1) 27) (= (needed jig3 flux) 3) (= (tolerated jig3 flux) 10) (= (needed jig3 pot) 6) (= (tolerated jig3 pot) 9)
    (= (run entry degrease) 0.5) (= (run entry acid1) 0.75) (= (run entry flux) 1) (= (run entry pot) 1.25) (= (run entry out) 1.5)
    (= (run degrease entry) 0.5) (= (run degrease acid1) 0.5) (= (run degrease flux) 0.75) (= (run degrease pot) 1) (= (run degrease out) 1.25)
    (= (run acid1 entry) 0.75) (= (run acid1 degrease) 0.5) (= (run acid1 flux) 0.5) (= (run acid1 pot) 0.75) (= (run acid1 out) 1)
    (= (run flux entry) 1) (= (run flux degrease) 0.75) (= (run flux acid1) 0.5) (= (run flux pot) 0.5) (= (run flux out) 0.75)
    (= (run pot entry) 1.25) (= (run pot degrease) 1) (= (run pot acid1) 0.75) (= (run pot flux) 0.5) (= (run pot out) 0.5)
    (= (run out entry) 1.5) (= (run out degrease) 1.25) (= (run out acid1) 1) (= (run out flux) 0.75) (= (run out pot) 0.5))
  (:goal (and
    (coated jig1) (coated jig2) (coated jig3)))
  (:metric minimize (total-time)))
