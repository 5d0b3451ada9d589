var Bt=class{constructor(t,e){this.token=t,this.owner=e,this.hasOpened=!1,this.socket=this.open();let s=performance.now();
this.timer=setInterval(()=>{let i=this.socket.readyState===WebSocket.CLOSED,n=performance.now()-s>1e4;e.isNeeded()?!this.
hasOpened&&(i||n)?(this.close(),e.onUnavailable()):i&&(this.socket=this.open()):this.close()},400)}open(){let t=`${location.
origin.replace("http","ws")}${location.pathname.replace(/\/$/,"")}`,e=new WebSocket(`${t}/gsvis-player/${this.token}`);return e.
binaryType="arraybuffer",e.onopen=()=>{this.hasOpened=!0,this.owner.onOpen()},e.onmessage=({data:s})=>this.owner.onMessage(
typeof s=="string"?s:new Uint8Array(s)),e}send(t){let e=this.socket.readyState===WebSocket.OPEN;return e&&this.socket.send(
JSON.stringify(t)),e}close(){clearInterval(this.timer),this.socket.close()}};var Li={uint8:Uint8Array,uint16:Uint16Array,int16:Int16Array,uint32:Uint32Array,float32:Float32Array,float64:Float64Array},
Mt=class{previous=[];unpack(t){let e=4+new DataView(t.buffer,t.byteOffset).getUint32(0,!0),s=[],i=JSON.parse(new TextDecoder().
decode(t.subarray(4,e)),(n,o)=>{if(!o?.$array)return o;let[a,l,h,c]=o.$array,u=this.previous[s.length]??new Uint8Array,d=h||
c<u.length?new Uint8Array(c+h):u;return d!==u&&(d.set(u.subarray(0,c)),d.set(t.subarray(e+l,e+l+h),c)),s.push(d),new Li[a](
d.buffer)});return this.previous=s,{...i,byteLength:s.reduce((n,{length:o})=>n+o,e)}}};function H(r,t){let e=0;for(;e+1<
r.length&&r[e+1]<=t;)e++;return e}function ks(r){return new Float32Array(Uint32Array.of(r<<16).buffer)[0]}function Ss(r,t,e){
let s=r.reached.length,i=[];for(let n=0;n<r.depth;n++){let o=(t*r.depth+n)*s+e;r.topClasses[o]!==255&&i.push([r.topClasses[o],
r.probabilities[o]/255])}return Pe(r,i)}function Pe(r,t){if(r.classes.length===2&&t.length){let[e,s]=t[0];t.push([r.classes[0]+
r.classes[1]-e,1-s])}return t}function K(r,t){let e=r.reached.length,s=H(r.steps,t)*r.depth*e;return r.topClasses.subarray(
s,s+e)}function zt(r,t){let e=1/r.classes.length;return Math.max(t/255-e,0)/(1-e)}function m(r,t={},...e){let s=document.createElement(r);for(let[i,n]of Object.entries(t))s.setAttribute(i,`${n}`);return s.
append(...e),s}function S(r,t,e){let s=m("button",{type:"button",title:t},r);return typeof r!="string"&&s.setAttribute("\
aria-label",t),s.addEventListener("click",i=>{i.detail&&s.blur(),e()}),s}function R(r,t){r.ariaPressed!==`${t}`&&(r.ariaPressed=
`${t}`)}function E(r,t){r.textContent!==t&&(r.textContent=t)}function wt(r,...t){let e=m("details",{class:"gv-menu"},m("\
summary",{},r),m("div",{},...t));return e.addEventListener("keydown",s=>{s.key==="Escape"&&(e.open=!1)}),e}function P(r,t="\
currentColor",e="0 0 16 16"){let s=m("span",{class:"gv-icon","aria-hidden":"true"});return s.innerHTML=`<svg viewBox="${e}\
"><path fill="${t}" d="${r}"/></svg>`,s}function ct(r,t,e){return m("table",{class:r},m("tr",{},...t.map(s=>m("th",{scope:"\
col"},s))),...e.map(s=>m("tr",{},...s.map(i=>m("td",{},i)))))}function yt(r,t){let e=m("i",{style:`width:${100*Math.abs(
r)}%;background:${t}`});return m("span",{class:"gv-bar"},e)}function rt(r){let t=r.split(/_\{(.*?)\}/).map((e,s)=>s%2?m(
"sub",{},e):e);return m("span",{class:"gv-formula"},...t)}function Y(r,t){let e=r.getContext("2d",t);if(!e||!("fillRect"in
e))throw new Error("The browser gave no 2-D canvas.");return e}function I(r,t,e){return Math.min(Math.max(r,t),e)}function Ms([r,t],e){let s=!1;return e.forEach(([i,n],o)=>{let[a,l]=e[(o+
1)%e.length];n>t!=l>t&&r<i+(t-n)*(a-i)/(l-n)&&(s=!s)}),s}function At(r,t,e){let s=(t-r)/Math.max(e,1),i=10**Math.floor(Math.
log10(s)),n=i*([1,2,5].find(a=>a*i>=s*.999)??10),o=Math.ceil(r/n);return Array.from({length:Math.floor(t/n)-o+1},(a,l)=>(o+
l)*n)}var Oi={"triangle-up":[3,0,1.4],"triangle-down":[3,.5,1.4],square:[4,.5,1.2],diamond:[4,0,1.25],pentagon:[5,0,1.12]};function G(r){
return r.map(([t,e],s)=>`${s?"L":"M"}${t.toFixed(1)} ${e.toFixed(1)}`).join("")}function Ne(r,t,e,s){let i=e.toFixed(2),
n=o=>`a${i} ${i} 0 1 ${s} ${o*2*+i} 0`;return`M${(r-e).toFixed(2)} ${t.toFixed(2)}${n(1)}${n(-1)}Z`}function As(r){return Math.
max(.76*r,r-2)}function Es(r,t){let e=(o,a)=>[a*t*Math.sin(2*Math.PI*o),-a*t*Math.cos(2*Math.PI*o)];if(r==="star")return Array.
from({length:10},(o,a)=>e(a/10,a%2?.48:1));if(r==="cross"||r==="x"){let[o,a]=r==="x"?[.125,.03]:[0,.055];return[0,1,2,3].
flatMap(l=>[e(o+l/4-a,1.25),e(o+l/4+a,1.25),e(o+l/4+1/8,11*a)])}let[s,i,n]=Oi[r];return Array.from({length:s},(o,a)=>e((a+
i)/s,n))}function U(r,t,e,s){return r==="circle"?Ne(t,e,s,1):r==="ring"?Ne(t,e,s,1)+Ne(t,e,As(s),0):`${G(Es(r,s).map(([i,
n])=>[t+i,e+n]))}Z`}function Cs(r,t){if(r==="circle")return(s,i)=>Math.hypot(s,i)-t;if(r==="ring")return(s,i)=>Math.max(
Math.hypot(s,i)-t,As(t)-Math.hypot(s,i));let e=Es(r,t);return(s,i)=>{let[n,o]=[1/0,1];for(let a=0;a<e.length;a++){let l=e[a],
h=e[(a+1)%e.length],c=h[0]-l[0],u=h[1]-l[1],d=s-l[0],p=i-l[1],f=I((d*c+p*u)/(c**2+u**2),0,1);n=Math.min(n,(d-f*c)**2+(p-
f*u)**2),l[1]>i!=h[1]>i&&d<p*c/u&&(o=-o)}return o*Math.sqrt(n)}}var N={play:"M4 2l10 6-10 6z",pause:"M3.5 2h3.2v12H3.5zM\
9.3 2h3.2v12H9.3z",back:"M10 2.6l1.4 1.4-4 4 4 4-1.4 1.4L4.6 8z",forward:"M6 2.6L4.6 4l4 4-4 4L6 13.4 11.4 8z",undo:"M6 \
2v3h3.5a4.5 4.5 0 0 1 0 9H5v-1.7h4.5a2.8 2.8 0 0 0 0-5.6H6v3L1.5 5.8z",redo:"M10 2v3H6.5a4.5 4.5 0 0 0 0 9H11v-1.7H6.5a2\
.8 2.8 0 0 1 0-5.6H10v3l4.5-3.9z",more:"M2 7h2.4v2.4H2zM6.8 7h2.4v2.4H6.8zM11.6 7H14v2.4h-2.4z",plus:"M7.2 3h1.6v4.2H13v\
1.6H8.8V13H7.2V8.8H3V7.2h4.2z",minus:"M3 7.2h10v1.6H3z",home:"M8 2l6.5 6H12.5v6H9.5v-4h-3v4H3.5V8H1.5z",enlarge:"M2 2h5v\
1.5H3.5V7H2zM14 14H9v-1.5h3.5V9H14z",close:"M4 3l4 4 4-4 1 1-4 4 4 4-1 1-4-4-4 4-1-1 4-4-4-4z"};var Ht=class{constructor(t){this.state=t,this.dismissed="",this.text=m("span");let e=S(P(N.close),"Dismiss the message",
()=>{this.dismissed=this.key,this.refresh()});this.element=m("div",{class:"gv-alert",role:"alert",hidden:""},this.text,e)}get key(){
let{alert:t,alert_key:e}=this.state.run.view;return`${e} ${t}`}refresh(){let{alert:t}=this.state.run.view;this.key!==this.
dismissed&&(this.dismissed=""),E(this.text,t),this.element.hidden=!t||this.key===this.dismissed}};function Z(r,t=3,e=!1){let s=Math.abs(r);return(s===0||!e&&s>=.001&&s<1e6?`${Number(r.toPrecision(t))}`:r.toExponential(
t-1)).replace(/\.?0*e\+?/,"e").replaceAll("-","\u2212")}function D(r,t=1){return`${(100*r).toFixed(t)}%`}var Ti=new Intl.
NumberFormat("en",{maximumSignificantDigits:12});function $(r){return Ti.format(r)}function _(r,t){let e=[...r];return e.
length<=t?r:(e.splice(t>>1,e.length-t+1,"\u2026"),e.join(""))}function $s(r){return r>=2**127?"above 1e38":r?Z(r,2):"bel\
ow 1e\u221238"}var Ls=15,Os=20,Ii=6,Ft=class{constructor(t,e=null){this.rowTitle=t,this.onChoose=e,this.table=m("table",{class:"gv-conf\
usion","aria-label":"Confusion matrix"}),this.mistakes=m("ol",{class:"gv-mistakes","aria-label":"The commonest mistakes"}),
this.element=m("div",{class:"gv-confusion-parts"},this.table,this.mistakes),this.builtKey="",this.cells=[]}show(t,e,s=null){
JSON.stringify(t)!==this.builtKey&&this.build(t),this.builtKey=JSON.stringify(t),this.listMistakes(t,e,s);let i=e.map(n=>n.
reduce((o,a)=>o+a,0));for(let{cell:n,element:o}of this.cells){let[a,l]=n,h=e[a][l],c=s?.[0]===a&&s[1]===l,u=`${h} ${i[a]}\
 ${c}`;if(o.dataset.key===u)continue;o.dataset.key=u;let d=$(h);o.textContent=h&&t.length<=Ls?d:"",o.title=`${d} of clas\
s ${t[a]} predicted as ${t[l]??"no class"}`,o.ariaLabel=o.title,o.style.setProperty("--gv-shade",`${h&&8+62*(h/i[a])**.6}\
%`),this.onChoose&&(o.ariaPressed=`${c}`,o.tabIndex=h?0:-1)}}listMistakes(t,e,s){let{onChoose:i,mistakes:n}=this;if(n.hidden=
t.length<=Os,n.hidden)return;let o=([h,c])=>e[h][c],l=this.cells.map(({cell:h})=>h).filter(h=>h[0]!==h[1]&&o(h)).sort((h,c)=>o(
c)-o(h)).slice(0,Ii).map(h=>{let[c,u]=h.map(f=>_(t[f]??"no class",24)),d=`${$(o(h))} \xD7 ${c} \u2192 ${u}`;if(!i)return m(
"li",{},d);let p=S(d,"Light these points",()=>i(h));return R(p,`${h}`==`${s}`),m("li",{},p)});n.replaceChildren(...l)}build(t){
let e=t.length>Ls,s=e||t.length>3&&t.some(({length:l})=>l>3),i=(l,h)=>m("th",{scope:h,title:l},m("span",{},_(l,e?22:14)));
this.cells=[];let n=t.map((l,h)=>{let c=[...t.keys(),t.length].map(u=>this.newCell([h,u]));return m("tr",{},i(l,"row"),...c)}),
o=m("td",{class:"gv-corner"},`${this.rowTitle} \u2193`,m("br"),"predicted \u2192"),a=[...t,"none"].map(l=>i(l,"col"));this.
table.replaceChildren(m("tr",{},o,...a),...n),this.table.classList.toggle("gv-upright",s),this.table.classList.toggle("g\
v-large",e),this.table.classList.toggle("gv-nameless",t.length>Os)}newCell(t){let{onChoose:e}=this,s=m(e?"button":"div",
t[0]===t[1]?{class:"gv-right"}:{});return e&&s.addEventListener("click",()=>e(t)),this.cells.push({cell:t,element:s}),m(
"td",{},s)}};var q=class{size={minWidth:21,share:.42};allFigures=[];constructor(t,e){this.state=t,this.element=m("div",{class:`gv-row\
 gv-${e}`,hidden:""})}get figures(){return this.allFigures.filter(t=>!t.element.hidden)}refresh(){}draw(){}};function J(r,t,e){
return m("section",{class:`gv-figure gv-${r}`},m("header",{},...t),e)}var vt=class{constructor(t,e,s){this.tiles=e,this.
page=0,this.pager=S("",s,()=>{this.page++,t.changed()}),this.element=m("div",{class:"gv-tiles"},...e.map(i=>i.element))}show(t){
let{tiles:e,pager:s}=this,i=Math.ceil(t.length/e.length)||1;this.page%=i;let n=t.slice(this.page*e.length).slice(0,e.length);
return e.forEach((o,a)=>{o.index=n[a]??0,o.element.hidden=a>=n.length}),this.element.style.setProperty("--gv-tiles",`${n.
length}`),s.hidden=i===1,E(s,`${this.page+1}/${i} \u203A`),n}};function Pi(r,t,e,s){let i=Array.from({length:s},()=>Array(s+1).fill(0));return e.forEach((n,o)=>{t[o]<0&&i[r[o]][n===255?
s:n]++}),i}var Gt=class extends q{size={minWidth:25,share:.45};constructor(t){super(t,"diagnosis"),this.cards=[],this.drawnKey=
""}refresh(){let{state:t,cards:e}=this;for(let s of e.splice(t.panels.length))s.element.remove();for(;e.length<t.panels.
length;)e.push(new _e(t,e.length)),this.element.append(e[e.length-1].element)}draw(){let t=`${this.state.version} ${this.
state.runCount} ${this.state.timeline.step}`;if(t!==this.drawnKey)for(let e of this.cards)e.draw();this.drawnKey=t}},_e=class{constructor(t,e){
this.state=t,this.index=e,this.matrix=new Ft("true",i=>{let n=t.chosenCell?.panel===e&&`${t.chosenCell.cell}`==`${i}`;t.
chosenCell=n?null:{panel:e,cell:i},t.changed()}),this.title=m("strong"),this.summary=m("span",{class:"gv-summary"}),this.
crossing=S("Show edges","Show the edges that join different classes",()=>t.toggleLayer("crossing"));let s=[m("div",{class:"\
gv-group"},this.crossing),this.title,this.summary];this.element=J("matrix",s,m("div",{class:"gv-body"},this.matrix.element))}draw(){
let{run:t,timeline:e,layers:s,chosenCell:i}=this.state,{title:n,recording:o,crossingShare:a}=t.panels[this.index];if(E(this.
title,`${n}: confusion matrix`),R(this.crossing,s.has("crossing")),this.crossing.hidden=a===void 0,E(this.summary,a===void 0?
"":`${D(a)} of the edges join different classes.`),this.matrix.element.hidden=!o,!o||!t.truth)return;let l=K(o,e.step);this.
matrix.show(t.classes.map(({name:h})=>h),Pi(t.truth,t.given,l,t.classes.length),i?.panel===this.index?i.cell:null)}};function De({starts:r,bytes:t},e){return t.subarray(r[e],r[e+1])}function bt({names:r,rows:t,givenGraph:e},s){let i=_(r[s]??
$(t[s]+1),60);return`${e?"Node":"Point"} ${i}`}function Ts({texts:r}){if(!r)return[];let t=new TextDecoder;return Array.
from(r.starts.subarray(1),(e,s)=>t.decode(De(r,s)))}function ut({texts:r,pictures:t,greys:e},s){let i={};r&&(i.excerpt=new TextDecoder().
decode(De(r,s)));let n=t&&De(t,s);if(n?.length){let o=n[0]===137?"png":"jpeg",a=Array.from(n,l=>String.fromCharCode(l)).
join("");i.picture=`data:image/${o};base64,${btoa(a)}`}if(e){let[o,a]=e.shape;i.image=Array.from({length:o},(l,h)=>{let c=(s*
o+h)*a;return[...e.values.subarray(c,c+a)]})}return i}function tt({picture:r,image:t},e){let s=`Image ${e+1}`;if(r)return[
m("img",{class:"gv-thumbnail",src:r,alt:s})];if(!t)return[];let[i,n]=[t[0].length,t.length],o=m("canvas",{class:"gv-thum\
bnail",width:i,height:n,role:"img","aria-label":s}),a=Uint8ClampedArray.from(t.flat().flatMap(l=>[l,l,l,255]));return Y(
o).putImageData(new ImageData(a,i),0,0),[o]}function at({excerpt:r}){return r?[m("div",{class:"gv-excerpt",title:r,dir:"\
auto"},r)]:[]}function z(r){return`rgb(${r&255},${r>>8&255},${r>>16&255})`}function xt(r,t,e){let s=256-e,i=Math.imul(r&16711935,s)+Math.
imul(t&16711935,e)>>>8,n=(r&65280)*s+(t&65280)*e>>>8;return i&16711935|n&65280}function C(r,t,e){return xt(r,t,Math.round(
256*e))}function dt(r){let[t,e,s]=r.startsWith("#")?(r.match(/\w\w/g)??[]).map(i=>Number.parseInt(i,16)):(r.match(/[\d.]+/g)??[]).
map(Number);return t|e<<8|s<<16}function Re(r){let t=getComputedStyle(r),[e,s]=[t.backgroundColor,t.color].map(dt);return{
background:e,foreground:s,gridLine:C(e,s,.08),neutral:C(e,s,.34),muted:C(e,s,.66),accent:dt(t.caretColor),font:t.fontFamily,
fontSize:Number.parseFloat(t.fontSize)}}var Be=["#5a3d9e","#3868a8","#21918c","#55b85c","#d9c520"].map(dt),Et=Uint32Array.from({length:256},(r,t)=>{let e=t/256*
(Be.length-1);return C(Be[Math.floor(e)],Be[Math.floor(e)+1],e%1)});function ze(r,t,e,{low:s,high:i},n){let o=t.fontSize,
[a,l,h]=[(2+10.5*n)*o,4.6*o,.35*o],c={size:.75,halo:t.background};for(let p=0;p<16;p++){let f=`M${a+p*l/16} ${h}h${l/16+
.5}v${.7*o}h${-l/16-.5}Z`;r.fill(f,Et[17*p])}let u=h+1.3*o;r.text(Z(s,2),a,u,t.muted,c),r.text(Z(i,2),a+l,u,t.muted,{...c,
align:"end"});let d={bold:!0,halo:t.background};r.text(e,a+l+5,h+.35*o,t.foreground,d)}var He=6,Ni=250,Fe=8,Ge=16,Ue=3810528;function qe(r,t,e,s){t.layers.has("regions")&&e.regions&&e.recording&&Di(r,t,e.regions,
e.recording,s),t.run.hasAxes&&_i(r,t,s)}function Ke(r,t,e,{positions:s,radius:i}){let{layers:n}=t;n.has("density")&&e.rho&&
Ri(r,t,e.rho.levels,s,i),!(!t.showsEdges||!e.edges)&&(e.edges.colours?zi(r,e.edges,e.edges.colours.levels,s):(!n.has("cr\
ossing")||n.has("edges")||n.has("direction"))&&Bi(r,t,e.edges,s,i),n.has("crossing")&&t.run.truth&&Hi(r,e.edges,t.run.truth,
s))}function Ps({run:r,xy:t,layers:e,theme:s},{edges:i,rho:n},{radius:o}){return[t,r.truth,n,i,o,s,[...e]]}function _i(r,{
theme:t,run:e},s){let{width:i,height:n}=s,[o,a]=s.toData([0,0]),[l,h]=s.toData([i,n]),c=Is(o,l,i/80,e.units[0]),u=Is(h,a,
n/55,e.units[1]),d=[...c.map(([v])=>`M${Math.round(s.x(v))+.5} 0V${n}`),...u.map(([v])=>`M0 ${Math.round(s.y(v))+.5}H${i}`)];
r.stroke(d.join(""),t.gridLine);let p=C(t.neutral,t.muted,.6),f={size:.75},[g,w]=e.axes.map(v=>_(v,24)),y=.7*t.fontSize;
for(let[v,b]of c.filter(([x])=>s.x(x)<i-40-.5*t.fontSize*g.length))r.text(Z(b,5),s.x(v)+3,n-y,p,f);for(let[v,b]of u.filter(
([x])=>s.y(x)>4*y&&s.y(x)<n-y))r.text(Z(b,5),4,s.y(v)-y,p,f);r.text(g,i-6,n-y,t.muted,{...f,align:"end"}),r.text(w,4,y,t.
muted,f)}function Is(r,t,e,[s,i]){return At(s+i*r,s+i*t,e).map(o=>[(o-s)/i,o])}function Di(r,{theme:t,colours:e},s,i,n){
let o=Uint32Array.from(s.topClasses,(a,l)=>{let h=zt(i,s.probabilities[l]);return a===255?t.background:C(t.background,e[a],
.06+.18*Math.sqrt(h))});r.cells(o,s.grid,n.boxOf(s.grid))}function Ri(r,{theme:t},e,s,i){let n={shape:"circle",radius:2.6*
i};for(let o=0;o<Fe;o++){let a=C(t.background,t.foreground,.03+.55*(o/Fe)**1.6);e.forEach((l,h)=>{Math.floor(l*Fe/256)===
o&&r.mark(n,s[2*h],s[2*h+1],a)})}}function Bi(r,{theme:t,layers:e,run:s},{rows:i,columns:n,weights:o,directed:a},l,h){let c=Array.
from({length:He},()=>[]),u=a&&e.has("direction"),d=s.givenGraph?I((Ni/o.length)**.3,.35,1.3):1;o.forEach((p,f)=>{let g=c[Math.
floor(p*He/256)],[w,y]=[l[2*n[f]],l[2*n[f]+1]],[v,b]=[l[2*i[f]],l[2*i[f]+1]];g.push(w,y,v,b);let x=u?Math.hypot(v-w,b-y):
0;if(x<2*h+7)return;let[M,A]=[(v-w)/x,(b-y)/x],k=(O,L=0)=>[v-O*M-L*A,b-O*A+L*M];for(let O of[-3,3])g.push(...k(h+1),...k(
h+8,O))}),c.forEach((p,f)=>{let g=f/(He-1),w=d*(u?.3+.4*g:.15+.17*g);r.segments(p,C(t.background,t.foreground,w),.8+.2*g)})}
function zi(r,{rows:t,columns:e,directed:s},i,n){let o=Array.from({length:Ge},()=>[]),a=new Set(s?Array.from(t,(l,h)=>l*
2**16+e[h]):[]);i.forEach((l,h)=>{let[c,u]=[t[h],e[h]],d=a.has(u*2**16+c)?.5:1,[p,f]=[n[2*c],n[2*c+1]],g=[p+d*(n[2*u]-p),
f+d*(n[2*u+1]-f)];o[Math.floor(l*Ge/256)].push(p,f,...g)}),o.forEach((l,h)=>{r.segments(l,Et[255*h/(Ge-1)],1.3)})}function Hi(r,{
rows:t,columns:e},s,i){let n=[];t.forEach((o,a)=>{let l=e[a];s[o]!==s[l]&&n.push(i[2*o],i[2*o+1],i[2*l],i[2*l+1])}),r.segments(
n,Ue,I(30/Math.sqrt(n.length),.15,2.5))}var Fi=9,Gi=1886453;function We(r){return C(r.background,Gi,.36)}var Ct=class{constructor(t,e,s){let{run:i,camera:n,markScale:o}=t,
{recording:a,rho:l,edges:h}=i.panels[e],c=i.rows.length;this.state=t,this.recording=a,this.positions=new Float32Array(2*
c),this.labelled=[];for(let y=0;y<c;y++)this.positions[2*y]=s.x(t.xy[2*y]+i.origin[0]),this.positions[2*y+1]=s.y(t.xy[2*
y+1]+i.origin[1]),i.given[y]>=0&&this.labelled.push(y);this.rhoLevels=t.layers.has("rho")?l?.levels:void 0;let u=Math.sqrt(
s.width*s.height),d=(c||1)/Math.max(n.zoom,1),f=o*(t.showsEdges&&h?.colours&&!this.rhoLevels?.6:1)*I(.09*u*d**-.4,.8,i.givenGraph?
7:5),g=Math.min(.085*u/Math.sqrt(this.labelled.length||1),.03*u),w=o*I(g,Math.max(2,1.7*f),12);this.radius=f,this.greyed=
C(t.theme.background,t.theme.foreground,.13),this.glyphs=i.classes.map(({shape:y})=>({shape:y,radius:f})),this.litGlyphs=
i.classes.map(({shape:y})=>({shape:y,radius:f+1})),this.noScore={shape:"circle",radius:Math.max(.8*f,.8)},this.unreached=
{shape:"ring",radius:Math.max(1.1*f,1.8)},this.error={shape:"x",radius:Math.max(1.25*f,c>1e4?1.9:3.2)},this.errorHalo={shape:"\
circle",radius:1.05*this.error.radius},this.disagreement={shape:"circle",radius:1.4*f+2.5},this.labelledFill={shape:"sta\
r",radius:w},this.labelledOutline={shape:"star",radius:1.3*w},this.labelledHalo={shape:"star",radius:1.55*w},this.coloursByStep=
new Map,this.names=null,this.groupNames=null,this.thumbnails=null}positionOf(t){return[this.positions[2*t],this.positions[2*
t+1]]}litAt(t,e){let{run:s,selection:i,chosenCell:n,rowName:o,focusedClass:a}=this.state;if(i.length&&this.state.tool===
"find"){let c=new Set(i);return u=>c.has(u)}let l=o==="diagnosis"&&n&&s.panels[n.panel]?.recording;if(l){let[c,[u,d]]=[K(
l,e),n.cell],p=d<s.classes.length?d:255;return f=>s.given[f]<0&&s.truth?.[f]===u&&c[f]===p}if(a===null||!t)return null;let h=K(
t,e);return c=>h[c]===a}coloursAt(t,e){let{state:s}=this,i=H(t.steps,e),n=this.coloursByStep.get(e);if(n)return n;this.coloursByStep.
size>3&&this.coloursByStep.clear();let o=t.reached.length,[a,l]=[i*t.depth*o,(t.steps.length-1)*o],{neutral:h}=s.theme,c=this.
litAt(t,e),u=new Uint32Array(o);for(let d=0;d<o;d++){let p=t.topClasses[a+d];if(c&&!c(d))u[d]=this.greyed;else if(this.rhoLevels)
u[d]=Et[this.rhoLevels[d]];else if(p===255)u[d]=c?s.theme.foreground:h;else if(c)u[d]=s.colours[p];else{let f=(t.topScores[i*
o+d]-t.topScores[l+d])/128,g=I(1+f/Fi,.12,1),w=zt(t,t.probabilities[a+d]);u[d]=C(h,s.colours[p],g*(.45+.55*Math.sqrt(w)))}}
return this.coloursByStep.set(e,u),u}paint(t,e){let{recording:s}=this,{run:i,layers:n}=this.state;s&&n.has("disagreement\
s")&&this.paintDisagreements(t,s,e),s?this.paintScores(t,s,e):this.paintWithoutScores(t),s&&n.has("errors")&&i.truth&&this.
paintErrors(t,s,i.truth,e),this.paintLabelled(t)}paintLabelled(t){let{run:e,theme:s,colours:i}=this.state;for(let n of this.
labelled){let[o,a]=this.positionOf(n);this.labelledFill.radius>7&&t.mark(this.labelledHalo,o,a,s.background),t.mark(this.
labelledOutline,o,a,s.foreground),t.mark(this.labelledFill,o,a,i[e.given[n]])}}paintWithoutScores(t){let{run:e,theme:s,colours:i,
isDrawing:n}=this.state,o=this.litAt(null,0);for(let a=0;a<e.rows.length;a++){let l=n&&e.truth?e.truth[a]:-1,h=o?.(a)===
!1?this.greyed:i[l]??s.muted;t.mark(this.glyphs[l]??this.noScore,...this.positionOf(a),h)}}paintScores(t,e,s){let{positions:i,
greyed:n}=this,{reached:o}=e,[a,l]=[K(e,s),this.coloursAt(e,s)],h=l.includes(n);for(let c of h?[!0,!1]:[!1]){let u=h&&!c?
this.litGlyphs:this.glyphs,d=c?n:this.state.theme.muted;for(let p=0;p<a.length;p++){if(l[p]===n!==c)continue;let f=a[p],
g=o[p]?f===255?this.noScore:u[f]:this.unreached;t.mark(g,i[2*p],i[2*p+1],o[p]?l[p]:d)}}}paintErrors(t,e,s,i){let{theme:n,
colours:o}=this.state,a=o.map(l=>C(l,n.foreground,.3));K(e,i).forEach((l,h)=>{if(l===255||l===s[h])return;let[c,u]=this.
positionOf(h);t.mark(this.errorHalo,c,u,n.background),t.mark(this.error,c,u,a[l])})}paintDisagreements(t,e,s){let{run:i,
theme:n}=this.state,o=We(n),a=i.panels.flatMap(l=>l.recording?[K(l.recording,s)]:[]);K(e,s).forEach((l,h)=>{let c=0;for(let u of a)
u[h]!==255&&(c+=u[h]===l?1:-1);l===255||c>0||t.mark(this.disagreement,this.positions[2*h],this.positions[2*h+1],o)})}pointAt([
t,e],s){let{positions:i}=this,{given:n}=this.state.run,o=null,a=s+this.radius;for(let l=0;l<n.length;l++){let h=i[2*l]-t,
c=i[2*l+1]-e,u=Math.sqrt(h*h+c*c)-(n[l]>=0?.6*this.labelledFill.radius:0);u<a&&([o,a]=[l,u])}return o}};function V(r,t){if(r===t)return!0;if(!r||!t||typeof r!="object"||typeof t!="object")return!1;if(ArrayBuffer.isView(r))return ArrayBuffer.
isView(t)&&r.buffer===t.buffer;let[e,s]=[Object.values(r),Object.values(t)];return e.length===s.length&&e.every((i,n)=>V(
i,s[n]))}var Ui=20,Ns="M0 12L15 3l.8 1.3-15 9z";function B(r,t,e=!1){if(t<0)return m("span",{class:"gv-tag"},"unreached");let{name:s,
colour:i,shape:n}=r.classes[t],o=P(e?U("star",8,8.5,8):U(n,8,8.5,5),i);return m("span",{class:"gv-tag"},o,m("span",{},s))}
var Ut=class{constructor(t){this.state=t,this.builtKey="",this.entries=[],this.heading=m("small"),this.classes=m("div",{
class:"gv-legend",role:"group","aria-label":"Classes"}),this.key=m("small",{class:"gv-key"}),this.element=m("div",{class:"\
gv-legends"},this.heading,this.classes,this.key)}refresh(){let{run:t,selectedClass:e,tool:s}=this.state,i=JSON.stringify(
t.classes);i!==this.builtKey&&this.classes.replaceChildren(...t.classes.map((h,c)=>this.classButton(c))),this.builtKey=i;
let n=s==="spray"?e??0:e;this.classes.querySelectorAll("button").forEach((h,c)=>{R(h,c===n)});let o=t.panels.some(({recording:h})=>h),
a=t.classes.length>Ui?` (${t.classes.length}; scroll)`:"";E(this.heading,(s==="spray"?"Spray class":o?this.state.layers.
has("rho")?"Predicted class, by shape":"Predicted class":"Classes")+a);let l=qi(this.state,o);V(l,this.entries)||this.key.
replaceChildren(...l.map(h=>$t(...h))),this.entries=l}classButton(t){let{state:e}=this,s=S(B(e.run,t),`Class ${e.run.classes[t].
name}`,()=>{e.selectedClass=e.selectedClass===t?null:t,e.highlightedClass=null,e.changed()}),i=n=>()=>{e.highlightedClass=
n,e.changed()};return s.addEventListener("mouseenter",i(t)),s.addEventListener("mouseleave",i(null)),s}};function $t(r,t,e){
return m("span",{class:"gv-tag"},P(r,e),t)}function qi({run:r,layers:t,theme:e,isDrawing:s},i){let n=(c,u)=>U(c,8,8.5,u),
o=z(e.neutral),a=i?o:z(e.muted),l=i&&(t.has("edges")||t.has("direction"));return[[!0,n("star",7),"given label"],[i||!s,n(
"circle",4),i?"no class yet":"no label",a],[l,Ns,"edge to a neighbour",o],[t.has("crossing")&&r.truth,Ns,"edge between c\
lasses",z(Ue)],[i&&t.has("errors")&&r.truth,n("x",5),"wrong"],[i&&t.has("disagreements"),n("circle",7),"other panels dis\
agree",z(We(e))],[r.panels.some(({recording:c})=>c?.unreached),n("ring",4),"unreached: no path from a star"]].flatMap(([
c,...u])=>c?[u]:[])}function _s(r,t,e){return m("div",{class:"gv-bar-row"},r,yt(t,e),D(t,0))}var Ve=200;function Ds(r){return r.normalize("NFKD").replace(/\p{M}/gu,"").toLowerCase()}function Ki(r,t,e){let s=Ds(r).
split(/\s+/).filter(Boolean);if(!s.length)return[];let i=Number(r.replace(/[#,]/g,""))-1;return[...e.keys()].filter(n=>e[n]===
i||s.every(o=>t[n]?.includes(o)))}var qt=class extends q{size={minWidth:26,share:.42};constructor(t){super(t,"find"),this.
searched={sources:[],texts:[]},this.selection=t.selection,this.field=m("input",{type:"text","aria-label":"Search",autocomplete:"\
off"}),this.field.addEventListener("input",()=>{let{value:e}=this.field;t.matches=e.trim()?Ki(e,this.texts(),t.run.rows):
null,t.select(t.matches??[])}),this.count=m("strong",{role:"status"}),this.menu=m("select",{"aria-label":"The label to g\
ive"}),this.menuKey="",this.apply=S("Label all","Give this label to all listed points",()=>t.label(t.selection,Number(this.
menu.value))),this.labelling=m("div",{class:"gv-group"},this.menu,this.apply),this.list=m("ul",{class:"gv-body gv-list",
tabindex:0,"aria-label":"Found points"}),this.listKey="",this.note=m("small",{},"A star marks a given label. The other c\
lasses are predictions."),this.element.append(J("found",[this.field,this.count,this.labelling,this.note],this.list))}texts(){
let{items:t,names:e,rows:s}=this.state.run,i=[t.texts?.bytes.buffer,`${e}`];if(i.some((n,o)=>n!==this.searched.sources[o])){
let n=Ts(t),o=Array.from(s,(a,l)=>Ds(`${e[l]??""} ${n[l]??""}`));this.searched={sources:i,texts:o}}return this.searched.
texts}refresh(){let{run:t,selection:e,tools:s}=this.state;!this.state.matches&&this.field.value.trim()&&(this.field.value=
"");let i=t.items.texts?"Search the texts":t.names.length?"Search the names":"";this.field.placeholder=i||"A point's num\
ber";let n=`${$(e.length)} point${e.length===1?"":"s"}`,o=this.field.value.trim()?"No match":"or drag around points";E(this.
count,e.length?n:o),this.note.hidden=!e.length,this.labelling.hidden=!e.length||!s.includes("label");let a=t.classes.map(
({name:c})=>_(c,24));if(`${a}`!==this.menuKey){let c=a.map((u,d)=>m("option",{value:d},u));this.menu.replaceChildren(...c,
m("option",{value:-1},"(no label)"))}this.menuKey=`${a}`,e!==this.selection&&(this.menu.value=`${this.commonestClass()}`),
this.selection=e;let l=e.slice(0,Ve),h=`${t.run} ${t.progress} ${e.length} ${l} ${l.map(c=>t.given[c])}`;h!==this.listKey&&
(this.listKey=h,this.list.replaceChildren(...l.map(c=>this.entry(c))),e.length>Ve&&this.list.append(m("li",{},`and ${$(e.
length-Ve)} more`)))}classOf(t){let{given:e,panels:s}=this.state.run;return e[t]>=0?e[t]:s[0].recording?K(s[0].recording,
1/0)[t]:255}commonestClass(){let{classes:t,truth:e}=this.state.run,s=t.map(()=>0);for(let i of this.state.selection.map(
n=>e?.[n]??this.classOf(n)))i in s&&s[i]++;return s.indexOf(Math.max(...s))}entry(t){let{state:e}=this,{run:s}=e,i=this.
classOf(t),n=i===255?"":B(s,i,s.given[t]>=0),o=s.truth?.[t]??i,a=o===i?[]:[m("small",{},"truly"),B(s,o)],l=ut(s.items,t),
h=m("small",{},bt(s,t)),c=m("li",{},...tt(l,s.rows[t]),h,n,...a,...at(l)),u=d=>()=>{e.hovered=d,e.redraw()};return c.addEventListener(
"pointerenter",u(t)),c.addEventListener("pointerleave",u(null)),c}};var je=.75,et=class r{constructor(t,e,s,i){this.theme=t,this.box=e,this.xRange=s,this.yRange=i}static filling({state:{theme:t},
width:e,height:s},i,n){let o=t.fontSize,a={left:3.4*o,top:.7*o,right:e-o,bottom:s-1.6*o};return new r(t,a,i,n)}x(t){let[
{left:e,right:s},[i,n]]=[this.box,this.xRange];return e+(t-i)/(n-i||1)*(s-e)}y(t){let[{top:e,bottom:s},[i,n]]=[this.box,
this.yRange];return s-(t-i)/(n-i||1)*(s-e)}valueAtX(t){let[{left:e,right:s},[i,n]]=[this.box,this.xRange];return i+(t-e)/
(s-e)*(n-i)}line(t){let e=t.filter(([,s])=>!Number.isNaN(s));return G(e.map(([s,i])=>[this.x(s),this.y(i)]))}paintX(t,e,s=!1){
let{theme:i,box:n,xRange:o}=this,a=i.fontSize,l=n.bottom+.85*a,h=s?o[1]-o[0]:1/0;for(let c of At(...o,Math.min((n.right-
n.left)/(4*a),h)))if(this.x(c)<n.right-(e?.42*e.length+1.4:0)*a){let u=$(c);t.text(u,this.x(c),l,i.muted,{align:"center",
size:je})}t.text(e,n.right,l,i.muted,{align:"end",size:je})}paintY(t,e=s=>Z(s,2,this.yRange[1]<.01)){let{theme:s,box:i,yRange:n}=this,
o=(i.bottom-i.top)/(1.8*s.fontSize);for(let a of n[1]>n[0]?At(...n,o):[n[0]]){let l=this.y(a);t.stroke(`M${i.left} ${l}H${i.
right}`,a?s.gridLine:s.neutral),t.text(e(a),i.left-6,l,s.muted,{align:"end",size:je})}}paintTitle(t,e,s=!1){let{theme:i,
box:n}=this,o=s?n.right:n.left+4;t.text(e,o,n.top+.4*i.fontSize,i.muted,{align:s?"end":"start",halo:i.background})}};var Xe,Kt=class{fill(t,e){}stroke(t,e,s=1){}mark(t,e,s,i){this.fill(U(t.shape,e,s,t.radius),i)}segments(t,e,s){for(let i=0;i<
t.length;i+=4)this.stroke(G([t.slice(i,i+2),t.slice(i+2,i+4)]),e,s)}},it=class extends Kt{constructor(t,e){super(),this.
context=t,this.font="",this.theme=e}fill(t,e){this.context.fillStyle=z(e),this.context.fill(new Path2D(t))}stroke(t,e,s=1,i=[]){
Object.assign(this.context,{strokeStyle:z(e),lineWidth:s,lineJoin:"round"}),this.context.setLineDash(i),this.context.stroke(
new Path2D(t))}text(t,e,s,i,{align:n="start",size:o=.85,bold:a=!1,halo:l}={}){let{context:h,theme:c}=this,u=`${a?600:400}\
 ${o*c.fontSize}px ${c.font}`;u!==this.font&&(h.font=u),this.font=u,Object.assign(h,{textAlign:n,textBaseline:"middle",fillStyle:z(
i)}),l!==void 0&&(Object.assign(h,{strokeStyle:z(l),lineWidth:4,lineJoin:"round"}),h.setLineDash([]),h.strokeText(t,e,s)),
h.fillText(t,e,s)}cells(t,{columns:e,rows:s},i){Xe??=Y(new OffscreenCanvas(1,1),{willReadFrequently:!0});let n=Object.assign(
Xe.canvas,{width:e,height:s}),o=new Uint8ClampedArray(t.map(a=>a|4278190080).buffer);Xe.putImageData(new ImageData(o,e),
0,0),this.context.save(),this.context.scale(1,-1),this.context.drawImage(n,i.x,-i.y-i.height,i.width,i.height),this.context.
restore()}image(t,{x:e,y:s,width:i,height:n}){this.context.drawImage(t,e,s,i,n)}},kt=class extends Kt{constructor(t){super(),
this.theme=t,this.group=lt("g",{})}fill(t,e){this.group.append(lt("path",{d:t,fill:z(e)}))}stroke(t,e,s=1,i=[]){let n={"\
stroke-width":s,"stroke-dasharray":i.join(" ")||"none"};this.group.append(lt("path",{d:t,fill:"none",stroke:z(e),...n}))}text(t,e,s,i,{
align:n="start",size:o=.85,bold:a=!1,halo:l}={}){let h=lt("text",{x:e,y:s,fill:z(i),stroke:l===void 0?"none":z(l),"strok\
e-width":4,"stroke-linejoin":"round","paint-order":"stroke","font-family":this.theme.font,"font-size":o*this.theme.fontSize,
"font-weight":a?600:400,"text-anchor":n==="center"?"middle":n,"dominant-baseline":"central"});h.textContent=t,this.group.
append(h)}cells(t,{columns:e,rows:s},i){let n=i.width/e;t.forEach((o,a)=>{if(o===this.theme.background)return;let[l,h]=[
i.x+a%e*n,i.y+(s-1-Math.floor(a/e))*n],c=(n+.5).toFixed(1);this.fill(`M${l.toFixed(1)} ${h.toFixed(1)}h${c}v${c}h-${c}Z`,
o)})}image(t,e){let s=t instanceof HTMLImageElement?t.src:t.toDataURL();this.group.append(lt("image",{...e,href:s,preserveAspectRatio:"\
none"}))}};function lt(r,t){let e=document.createElementNS("http://www.w3.org/2000/svg",r);for(let[s,i]of Object.entries(
t))e.setAttribute(s,`${i}`);return e}var Lt=3,Wi=30;function Wt(r,t){let e=URL.createObjectURL(r);m("a",{href:e,download:t}).click(),setTimeout(()=>URL.revokeObjectURL(
e),6e4)}function Qe({run:r},t,e){let s=r.sliders.filter(({value:n,used:o})=>o&&n!=="auto").map(({name:n,value:o})=>`${n}${o}`);
return`${["gsvis",...[r.name.replace(/\.\w+$/,""),...t].map(n=>(n.toLowerCase().match(/[\p{L}\p{N}]+/gu)??[]).join("-").
slice(0,Wi)),...s].filter(Boolean).join("-")}.${e}`}function Rs({state:r,element:t,kind:e,title:s},i){let n=[...r.root.querySelectorAll(
`.gv-${e}`)],o=n.length>1?`${n.indexOf(t)+1}`:"",a=[e,o,s.textContent,`step ${r.timeline.step}`];return Qe(r,a,i)}function Ot(r){
return Math.round(2*r.state.theme.fontSize)}function Ye(r,t){let{background:e,foreground:s,muted:i}=r.state.theme,n=Ot(r);
t.fill(`M0 ${-n}H${r.width}V0H0Z`,e),t.text(r.title.textContent,8,-n/2,s,{size:1,bold:!0}),t.text(r.status.textContent,r.
width-8,-n/2,i,{align:"end"})}function Bs(r,t){r.clear(t),r.paint(t),Ye(r,t)}function zs(r){let t=Ot(r),e=m("canvas",{width:Lt*
r.width,height:Lt*(r.height+t)}),s=Y(e);s.setTransform(Lt,0,0,Lt,0,Lt*t),Bs(r,new it(s,r.state.theme));let i=Rs(r,"png");
e.toBlob(n=>n&&Wt(n,i))}function Hs(r){let t=Ot(r),[e,s]=[r.width,r.height+t],i=new kt(r.state.theme);Bs(r,i);let n=lt("\
svg",{width:e,height:s,viewBox:`0 ${-t} ${e} ${s}`});n.append(i.group);let o=new XMLSerializer().serializeToString(n);Wt(
new Blob([o],{type:"image/svg+xml"}),Rs(r,"svg"))}var j=class{constructor(t,e){this.state=t,this.kind=e,this.width=0,this.height=0,this.ratio=1,this.drawnKey=[],this.title=
m("strong"),this.summary=m("span",{class:"gv-summary"}),this.status=m("span",{class:"gv-status"}),this.canvas=m("canvas",
{role:"img",tabindex:0}),this.context=Y(this.canvas,{willReadFrequently:!0}),this.header=m("header",{},this.status,this.
title,this.summary);let s=S(P(N.enlarge),"Enlarge this panel",()=>{R(s,this.element.classList.toggle("gv-enlarged"))});this.
actions=m("div",{class:"gv-actions"},S("PNG","Save this panel as PNG",()=>zs(this)),S("SVG","Save this panel as SVG",()=>Hs(
this)),s);let i=S(P(N.more),"Buttons of this panel",()=>{i.ariaExpanded=`${i.ariaExpanded!=="true"}`});i.className="gv-m\
ore",i.ariaExpanded="false";let n=m("div",{class:"gv-canvas"},this.canvas,i,this.actions);this.element=m("section",{class:`\
gv-figure gv-${e}`},this.header,n),new ResizeObserver(([{contentRect:o}])=>{this.width=Math.floor(o.width),this.height=Math.
floor(o.height),t.redraw()}).observe(n)}describe(t,e,s){t!==this.title.textContent&&this.canvas.setAttribute("aria-label",
t),E(this.title,t),E(this.summary,e),E(this.status,s)}cacheKey(){let{step:t,nextStep:e,fade:s}=this.state.timeline;return[
t,s&&[e,s],this.state.camera.bounds]}draw(){let{canvas:t,width:e,height:s}=this;if(e<20||s<20)return!1;this.ratio=Math.min(
devicePixelRatio,2);let i=[this.state.version,e,s,this.ratio,this.cacheKey()];if(V(i,this.drawnKey))return!0;this.drawnKey=
i;let[n,o]=[Math.round(e*this.ratio),Math.round(s*this.ratio)];return(t.width!==n||t.height!==o)&&(Object.assign(t,{width:n,
height:o}),Object.assign(t.style,{width:`${e}px`,height:`${s}px`})),this.context.setTransform(this.ratio,0,0,this.ratio,
0,0),this.paintScreen(new it(this.context,this.state.theme)),!0}paintScreen(t){this.clear(t),this.paint(t)}clear(t){t.fill(
`M-1 -1H${this.width+1}V${this.height+1}H-1Z`,this.state.theme.background)}paint(t){}};var Vi=22,Vt=class{constructor(t){this.figure=t,this.state=t.state,this.index=0,this.dragging=!1;let{canvas:e}=t;e.setAttribute(
"aria-description","Shift with \u2190 or \u2192 moves a class's stop; Shift with \u2191 or \u2193 picks another class."),
e.addEventListener("pointerdown",s=>this.down(s)),e.addEventListener("pointermove",s=>this.move(s)),e.addEventListener("\
lostpointercapture",()=>{this.dragging&&this.send(this.stepOf(this.index),!1),this.dragging=!1}),e.addEventListener("key\
down",s=>this.key(s))}get canDrag(){let{run:t,eventQueue:e}=this.state,{switches:s}=t.view;return!!e.transmit&&"stop_at"in
s&&!s.run_on}get chosen(){let t=this.state.switchValue("stop_at");return new Map(this.canDrag?t:[])}stepOf(t){let{classes:e,
stops:s,end:i}=this.state.model;return Math.min(this.chosen.get(e[t])??s[t].step,i)}markerAt({offsetX:t,offsetY:e}){let{
figure:s}=this;return!this.canDrag||!this.state.model.stops.length?void 0:s.order.flatMap(n=>{let[o,a]=s.placeOf(n,this.
stepOf(n)),l=Math.hypot(o-t,a-e);return s.standsOut(n)&&l<Vi?[{index:n,distance:l}]:[]}).sort((n,o)=>n.distance-o.distance)[0]?.
index}down(t){let e=this.markerAt(t);e===void 0||t.button||(this.index=e,this.figure.canvas.setPointerCapture(t.pointerId))}move(t){
let{canvas:e,axes:s}=this.figure,i=e.hasPointerCapture(t.pointerId)&&t.buttons>0;this.dragging||=i&&(t.pointerType!=="to\
uch"||this.markerAt(t)===this.index),this.dragging?this.send(s.valueAtX(t.offsetX),!0):e.style.cursor=this.markerAt(t)===
void 0?"":"ew-resize"}key({key:t,shiftKey:e}){let{model:s,hasManyClasses:i,densityIndex:n}=this.state;if(!e||!this.canDrag||
!s.stops.length)return;(t==="ArrowUp"||t==="ArrowDown")&&this.index++,this.index=i?n:this.index%s.classes.length;let o={
ArrowLeft:-1,ArrowRight:1}[t],a=this.stepOf(this.index);o&&this.send(a+o*Math.max(.15*a,1),!1)}send(t,e){let{model:s,timeline:i}=this.
state,n=this.chosen.set(s.classes[this.index],I(Math.round(t),1,this.figure.end));i.seek(1/0),this.state.setSwitch("stop\
_at",[...n],e)}reset(){this.state.setSwitch("stop_at",[])}};var ji=[1.5,1,1,1];function Xi({run:r,model:t},e){let s=_(r.classes[t.classes[e]].name,12);if(t.classes.length>2)return`\
L(${s})`;let i=e?"\u2212":"+";return s===i?`L${i}`:`L${i} (${s})`}var jt=class extends j{constructor(t){super(t,"curves"),
this.axes=et.filling(this,[0,1],[0,1]),this.input=new Vt(this),this.more=S("Slope","Add the slope, the second difference\
 and the accuracy",()=>t.toggleLayer("bend")),this.reset=S("Reset stop","Stop at the inflection again",()=>this.input.reset()),
this.header.prepend(m("div",{class:"gv-group"},this.reset,this.more)),this.stopKey=$t(U("ring",8,8,6),"stop"),this.key=m(
"small",{class:"gv-key"},$t("M0 6.5h16v3H0z","steps taken"),$t("M0 7.2h16v1.6H0z","steps not taken","var(--gv-neutral)"),
this.stopKey),this.header.after(this.key)}refresh(){let{model:t,layers:e}=this.state,s=t.average==="mean"?"L, its mean d\
ensity at other classes' stars, bends down.":"L, its median density at other classes' stars, rises fastest.";this.describe(
"Generative model: stopping curves",`A class stops where ${s}`,""),this.reset.hidden=!this.input.canDrag||!this.input.chosen.
size,R(this.more,e.has("bend")),E(this.stopKey.childNodes[1],this.input.canDrag?"stop: drag it":"stop")}cacheKey(){let{model:t,
timeline:e}=this.state;return[t,e.step,e.fade,e.index===e.last,[...this.input.chosen]]}series(t,e){let{curveSteps:s}=this.
state.model,i=s.subarray(0,H(s,this.end)+1);return Array.from(i,(n,o)=>[n,t[e*s.length+o]])}get end(){let{model:t,hasManyClasses:e,
densityIndex:s,layers:i}=this.state,n=e?t.stops.slice(s,s+1):t.stops;return!n.length||i.has("bend")&&!e?t.end:Math.max(...n.
flatMap(({end:o,step:a})=>[o,a]))}placeOf(t,e){let{curves:s,curveSteps:i}=this.state.model,[n,o]=[this.series(s,t),H(i,Math.
min(e,this.end))],[[a,l],[h,c]]=[n[o],n[o+1]??n[o]],u=l+(h>a?(c-l)*(e-a)/(h-a):0);return[this.axes.x(e),this.axes.y(u)]}get order(){
let t=[...this.state.model.classes.keys()];return[...t.filter(e=>!this.standsOut(e)),...t.filter(e=>this.standsOut(e))]}standsOut(t){
let{model:e,focusedClass:s,hasManyClasses:i,densityIndex:n}=this.state;return i?t===n:s===null||s===e.classes[t]}colourOf(t){
let{model:e,colours:s,theme:i}=this.state,n=s[e.classes[t]];return this.standsOut(t)?n:C(i.background,n,.35)}paint(t){let{
model:e,theme:s,timeline:i,layers:n}=this.state,o=et.filling(this,[0,this.end],[0,1]),{top:a,bottom:l}=o.box,h=ji.slice(
0,n.has("bend")?e.accuracy?4:3:1),c=w=>h.slice(0,w).reduce((y,v)=>y+v,0),u=w=>a+(l-a)*c(w)/c(h.length),d=(w,y)=>{let v={
...o.box,top:u(w)+(w&&.9*s.fontSize),bottom:u(w+1)};return new et(s,v,o.xRange,y)};o.paintX(t,"step",!0);let p=this.order.
filter(w=>this.standsOut(w)||!this.state.hasManyClasses);if(this.axes=d(0,[0,1.12*Fs(p.flatMap(w=>this.series(e.curves,w)))]),
this.axes.paintY(t),h.length>1){this.paintDifferences(t,d(1,[-.15,1]),"slope",e.slopes,p),this.paintDifferences(t,d(2,[-1,
1]),"second difference",e.bends,p),e.accuracy&&this.paintAccuracy(t,d(3,[0,1]),e.accuracy);for(let w of e.stops.length?p:
[]){let y=o.x(this.input.stepOf(w));t.stroke(`M${y} ${a}V${l}`,this.colourOf(w),1,[3,3])}}let f=i.step+i.fade*(i.nextStep-
i.step);f<=this.end&&i.index<i.last&&t.stroke(`M${o.x(f)} ${a}V${l}`,s.muted,1.2);let g=i.index<i.last?f:1/0;for(let w of p)
this.paintCurve(t,w,g);this.paintNames(t,p);for(let w of e.stops.length?p:[])this.paintStop(t,w,g)}paintCurve(t,e,s){let{
model:i,theme:n,markScale:o}=this.state,[a,l]=[this.colourOf(e),this.series(i.curves,e)],h=Math.min(s,i.stops.length?this.
input.stepOf(e):1/0);t.stroke(this.axes.line(l),C(n.background,a,.6),1.5*o),t.stroke(this.axes.line(l.filter(([c])=>c<=h)),
a,3*o)}paintNames(t,e){let{theme:s}=this.state,i=s.fontSize,n=e.map(a=>({index:a,y:this.placeOf(a,this.end)[1]})),o=this.
axes.box.bottom+.4*i;n.sort((a,l)=>l.y-a.y),n.forEach(({index:a,y:l},h)=>{let c=h===n.length-1;o=Math.min(l+(c?-.65:.75)*
i,o-i);let u=I(o,.55*i,this.height),d={align:"end",bold:!0,halo:s.background},p=Xi(this.state,a);t.text(p,this.axes.box.
right,u,this.colourOf(a),d)})}paintStop(t,e,s){let{run:i,model:n,theme:o,markScale:a}=this.state,[l,h]=[this.colourOf(e),
this.input.stepOf(e)],{shape:c}=i.classes[n.classes[e]],[u,d]=this.placeOf(e,h),{byRule:p}=n.stops[e];if(h!==p){let[g,w]=this.
placeOf(e,p);t.mark({shape:"ring",radius:4.5*a},g,w,l)}if(this.input.chosen.has(n.classes[e])){let g={align:"center",halo:o.
background};t.text($(h),u,d-1.1*o.fontSize,o.foreground,g)}let f=s>=h;t.mark({shape:c,radius:6.4*a},u,d,f?o.foreground:l),
t.mark({shape:c,radius:4.6*a},u,d,f?l:o.background)}paintDifferences(t,e,s,i,n){let{theme:o}=this.state;t.stroke(`M${e.box.
left} ${e.y(0)}H${e.box.right}`,o.neutral),t.text("0",e.box.left-6,e.y(0),o.muted,{align:"end",size:.75});let[a,l]=e.yRange,
h=a===-l?.5:1;for(let c of n){let u=this.series(i,c),d=Fs(u)||1,p=u.map(([f,g])=>[f,Math.max(Math.sign(g)*Math.abs(g/d)**
h,a)]);t.stroke(e.line(p),this.colourOf(c),1.6)}e.paintTitle(t,s,!0)}paintAccuracy(t,e,s){let i=s.filter(([a])=>a<=this.
end),n=1/this.state.model.classes.length;e.yRange=[Math.min(n,...i.slice(-1).map(([,a])=>a)),1],e.paintY(t,a=>D(a,0));let o=i.
map(([a,l])=>[a,Math.max(l,e.yRange[0])]);t.stroke(e.line(o),this.state.theme.foreground,1.6),e.paintTitle(t,"accuracy",
!0)}};function Fs(r){return r.reduce((t,[,e])=>Math.max(t,Math.abs(e)||0),0)}var Gs=.3;function Us(r,{width:t,height:e,angles:s,state:i},{columns:n,rows:o},a,l){let[h,c]=[Math.sin(s.azimuth),Math.cos(
s.azimuth)],[u,d]=[Math.sin(s.elevation),Math.cos(s.elevation)],p=Math.hypot(n,o),f=Math.min(1.02*t/p,1.15*e/(p*(u+Gs*d))),
g=(M,A)=>(M-n/2)*h+(A-o/2)*c,w=(M,A,k=a[A*n+M])=>[t/2+f*((M-n/2)*c-(A-o/2)*h),e/2-f*(g(M,A)*u+(k/255-.05)*Gs*p*d)],{theme:y}=i,
v=C(y.background,y.foreground,.04),b=[w(0,0,0),w(n-1,0,0),w(n-1,o-1,0),w(0,o-1,0)];r.fill(`${G(b)}Z`,v),r.stroke(`${G(b)}\
Z`,y.neutral);let x=[];for(let M=0;M<o-1;M++)for(let A=0;A<n-1;A++){let k=M*n+A,O=[a[k],a[k+1],a[k+n+1],a[k+n]];Math.max(
...O)>1&&x.push({column:A,row:M,z:O,depth:g(A,M)})}for(let{column:M,row:A,z:k}of x.sort((O,L)=>L.depth-O.depth)){let O=(k[0]+
k[3]-k[1]-k[2])*c-(k[0]+k[1]-k[2]-k[3])*h,L=l[k[0]+k[1]+k[2]+k[3]>>2],X=C(L,O>0?0:16777215,Math.min(Math.abs(O)/300,.3)),
Q=`${G([w(M,A),w(M+1,A),w(M+1,A+1),w(M,A+1)])}Z`;r.fill(Q,X),r.stroke(Q,C(X,0,.08),.6)}}var ht=class{constructor([t,e,s,i],n,o,a=0){this.width=n,this.height=o,this.scale=Math.min(n/(s-t),Math.max(o-a,1)/(i-e)),
this.centre=[(t+s)/2,(e+i+a/(this.scale||1))/2]}x(t){return this.width/2+(t-this.centre[0])*this.scale}y(t){return this.
height/2-(t-this.centre[1])*this.scale}toData([t,e]){let{centre:s,width:i,height:n,scale:o}=this;return[s[0]+(t-i/2)/o,s[1]-
(e-n/2)/o]}boxOf({left:t,bottom:e,cell:s,columns:i,rows:n}){let o=s*this.scale;return{x:this.x(t),y:this.y(e+n*s),width:i*
o,height:n*o}}},Qi=[1,33,800];function qs({deltaY:r,deltaMode:t,ctrlKey:e}){let s=r*Qi[t];return Math.exp(e?-I(s,-25,25)/
100:-s/600)}var Xt=class{constructor(){this.dataBounds=[0,0,1,1],this.userBounds=null}get bounds(){return this.userBounds??
this.dataBounds}get zoom(){return(this.dataBounds[2]-this.dataBounds[0])/(this.bounds[2]-this.bounds[0])}holds(t){return t.
every((e,s)=>s<2?e>=this.bounds[s]:e<=this.bounds[s])}zoomBy(t,e){let[s,i,n,o]=this.bounds,a=e??[(s+n)/2,(i+o)/2];(t>1?this.
zoom>1e3:this.zoom<.001)||this.transform((l,h)=>a[h]+(l-a[h])/t)}panBy(t){this.transform((e,s)=>e+t[s])}transform(t){this.
userBounds=this.bounds.map((e,s)=>t(e,s%2))}};var Yi=500,Ze={ArrowLeft:[-20,0],ArrowRight:[20,0],ArrowUp:[0,-20],ArrowDown:[0,20]},Qt=class extends j{constructor(t,e){
super(t,"density"),this.index=0,this.angles=e,this.canvas.addEventListener("pointermove",s=>{s.buttons&&this.turn(s.movementX,
s.movementY)}),this.canvas.addEventListener("keydown",s=>{s.shiftKey&&s.key in Ze&&this.turn(Ze[s.key][0],Ze[s.key][1])})}get isSurface(){
return this.state.layers.has("surface")}turn(t,e){this.isSurface&&(this.angles.azimuth+=t/100,this.angles.elevation=I(this.
angles.elevation+e/100,.1,1.5),this.state.redraw())}cacheKey(){let{azimuth:t,elevation:e}=this.angles,{model:s,timeline:i}=this.
state;return[s,this.index,this.isSurface?[i.step,t,e]:super.cacheKey()]}draw(){let{run:t,model:e,timeline:s}=this.state,
i=e.priors[H(e.steps,s.step)][this.index],n=_(t.classes[e.classes[this.index]].name,48);return this.describe(`p(x | ${n}\
)`,"",`prior ${i.toFixed(2)}`),super.draw()}heightsAt(t){let{steps:e,classes:s,grid:i,heights:n}=this.state.model,o=i.columns*
i.rows,a=(H(e,t)*s.length+this.index)*o;return n.subarray(a,a+o)}dots(t){let{xy:e,run:{origin:s,rows:i}}=this.state,n=Math.
ceil(i.length/Yi),o=i.length<100?3:1.4,a="";for(let l=0;l<i.length;l+=n){let h=Math.round(t.x(e[2*l]+s[0])),c=Math.round(
t.y(e[2*l+1]+s[1]));a+=`M${h} ${c}h${o}v${o}h-${o}Z`}return a}paint(t){let{run:e,model:s,theme:i,timeline:n,camera:o,colours:a}=this.
state,{grid:l,classes:h,stops:c}=s,u=a[h[this.index]],d=Uint32Array.from({length:256},(M,A)=>{let k=1.3*(A/255)**.6;return k<
1?C(i.background,u,k):C(u,i.foreground,k-1)}),p=this.heightsAt(n.step);if(this.isSurface)Us(t,this,l,p,d);else{let[M,A]=[
this.heightsAt(n.nextStep),Math.round(256*n.fade)],k=new Uint32Array(p).map((X,Q)=>xt(d[X],d[M[Q]],A)),O=this.height-i.fontSize,
L=new ht(this.state.drawing?o.dataBounds:o.bounds,this.width,O);t.cells(k,l,L.boxOf(l)),this.height>7*i.fontSize&&t.fill(
this.dots(L),i.neutral)}let f=c[this.index],g=e.view.switches.run_on,w=g?f?.byRule:f?.step;if(!f||n.step<w)return;let y=this.
width/i.fontSize,v=`${g?"ran past":"stopped at"}${y>10?" step":""} ${$(w)}`,b=y>15&&!g?`: ${f.reason}`:"",x=this.height-
.8*i.fontSize;t.text(v+b,6,x,i.muted,{halo:i.background})}};var Yt=class{constructor(t){this.onChange=t,this.client=Math.random().toString(36).slice(2),this.count=0,this.pending=[],
this.inFlight=!1,this.awaitsPicture=!1,this.timer=0,this.details=[],this.transmit=null,this.onEvent=()=>{},this.onPointAt=
()=>{}}send(t){t.type==="set"&&(this.pending=this.pending.filter(e=>e.type!=="set"||e.name!==t.name)),this.pending.push(
{...t,number:++this.count}),this.onEvent(t),this.transmit&&!this.inFlight&&!Je(t)&&(this.inFlight=!0,this.awaitsPicture=
t.type==="set"||t.type==="label",this.awaitsPicture?this.timer=setTimeout(()=>this.flush(),250):this.flush()),this.onChange()}pendingValue(t){
return this.pending.filter(e=>e.type==="set").find(e=>e.name===t)?.value}acknowledge([t,e]=["",0]){t===this.client&&(this.
pending=this.pending.filter(s=>s.number>e||Je(s)))}onPicture(){this.awaitsPicture&&requestAnimationFrame(()=>setTimeout(
()=>this.awaitsPicture&&this.flush()))}flush(){clearTimeout(this.timer),this.awaitsPicture=!1;let t=this.pending.filter(
e=>!Je(e));this.inFlight=t.length>0,this.inFlight&&(this.transmit?.({client:this.client,events:t,details:this.details,time:Date.
now()}),this.timer=setTimeout(()=>this.flush(),2e4))}};function Je(r){return"preview"in r}var Zt=class{constructor(t,e){let s=({bounds:n})=>Math.max(n[2]-n[0],n[3]-n[1]),i=s(e)/s(t);this.from=t.xy.map(n=>n*i),this.
start=performance.now()}positions(t){let e=(performance.now()-this.start)/900;if(e>=1||t.length!==this.from.length)return null;
let s=e*e*(3-2*e);return this.from.map((i,n)=>i+s*(t[n]-i))}};var Jt=["diagnosis","suggestion","priors","eigenvectors"],ts=["edges-e","edges-g","edges-s","crossing"],Ks=["edges","dir\
ection",...ts],Ws=["edges-e","edges-g","edges-s","priors","plots","walkers","suggestion","eigenvectors"];function es(r){
return r==="bend"||Jt.includes(r)}function Vs(r){return es(r)?[...Jt,"bend"]:ts.includes(r)?ts:[]}var Tt=[.25,.5,1,2,4],Zi=4,Ji=2.5,te=class{constructor(){this.steps=[0],this.position=0,this.playing=!1,this.speed=1,this.
wantedStep=1/0,this.complete=!0,this.looping=!1,this.secondsAtEnd=0}get last(){return this.steps.length-1}get index(){return Math.
floor(this.position)}get step(){return this.steps[this.index]}get nextStep(){return this.steps[Math.min(this.index+1,this.
last)]}get fade(){return this.position-this.index}get framesPerSecond(){return this.speed*I(this.last/10,1,Zi)}setSteps(t,e=!0){
let{fade:s}=this;this.steps=t,this.complete=e,this.position=Math.min(H(t,this.wantedStep)+s,this.last)}seek(t){this.playing=
!1,this.looping=!1,this.position=I(t,0,this.last),this.wantedStep=t>0&&t>=this.last?1/0:this.step}play(){this.index===this.
last&&this.seek(0),this.playing=this.last>0||!this.complete,this.playing||this.seek(1/0)}toggle(){this.playing?this.seek(
this.index):this.play()}changeSpeed(t){this.speed=Tt[I(Tt.indexOf(this.speed)+t,0,Tt.length-1)]}advance(t){this.position=
Math.min(this.position+t*this.framesPerSecond,this.last);let e=this.position===this.last&&this.complete;this.wantedStep=
e?1/0:this.step,this.secondsAtEnd=e?this.secondsAtEnd+t:0,e&&!this.looping?this.seek(1/0):this.secondsAtEnd>Ji&&([this.position,
this.wantedStep]=[0,0])}};var St=["spray","move","erase"],tn=5e3,ss=4,ee=class{#t;constructor(t,e,s,i){this.root=t,this.redraw=s,this.refresh=i,this.
theme=e,this.colours=[],this.camera=new Xt,this.timeline=new te,this.eventQueue=new Yt(s),this.layers=new Set,this.hidden=
new Set(["equations"]),this.tool="",this.selectedClass=null,this.highlightedClass=null,this.densityClass=0,this.selection=
[],this.matches=null,this.chosenCell=null,this.openNeighbor=null,this.walkProgress=1,this.accuracyHistory=new Map,this.xy=
new Float32Array,this.glide=null,this.awaitsDrawing=!1,this.hovered=null,this.presenting=!1,this.hoverNeedsRegions=!1,this.
version=0,this.runCount=0,this.common=[]}get run(){if(!this.#t)throw new Error("The player has no run yet.");return this.#t}get model(){
if(!this.run.model)throw new Error("This run has no generative model.");return this.run.model}get spectrum(){if(!this.run.
spectrum)throw new Error("This run has no spectrum.");return this.run.spectrum}get regression(){if(!this.run.regression)
throw new Error("This run has no prior regression.");return this.run.regression}get panels(){return this.run.panels.slice(
0,this.layers.has("large")?1:void 0)}get rowName(){let{run:t,layers:e,hidden:s}=this,i=t.model||this.drawing&&t.view.densities&&
t.panels.some(o=>o.generative),n={why:t.why,find:this.tool==="find",diagnosis:e.has("diagnosis")&&t.truth,suggestion:e.has(
"suggestion"),priors:e.has("priors")&&t.regression,eigenvectors:e.has("eigenvectors")&&t.spectrum,model:i&&!s.has("model")&&
!e.has("large")};return Object.entries(n).find(([,o])=>o)?.[0]??""}get showsEdges(){return Ks.some(t=>this.layers.has(t))}get hasManyClasses(){
return this.run.classes.length>=ss}get focusedClass(){let t=this.hasManyClasses&&!this.drawing;return this.highlightedClass??
(t?this.selectedClass:null)}get densityIndex(){return Math.max(this.model.classes.indexOf(this.focusedClass??this.densityClass),
0)}get drawing(){return St.includes(this.tool)}get isDrawing(){return this.run.name.startsWith("Your drawing")}get fillsWindow(){
return this.run.view.height===null&&this.root.offsetHeight<innerHeight}get markScale(){return this.presenting?1.25:1}get tools(){
let{view:t,drawable:e}=this.run;return t.tools.flatMap(s=>s!=="draw"?[s]:e?St:[])}setRun(t,e){let s=this.#t,{why:i=s?.why??
null,suggestion:n=s?.suggestion??null}=t,o={...t,given:t.given.slice(),why:i,suggestion:n};this.#t=o,this.runCount++,this.
showPendingLabels(),this.timeline.setSteps(o.steps,!o.progress),this.tools.includes(this.tool)||(this.tool=this.tools[0]??
""),this.selectedClass!==null&&this.selectedClass>=o.classes.length&&(this.selectedClass=null),this.hovered!==null&&this.
hovered>=o.rows.length&&(this.hovered=null);let a=o.view.reset_key!==s?.view.reset_key;this.followPoints(s,a,e),js(o)!==
js(s)&&(this.walkProgress=e||!i?.cards.some(({walks:h})=>h)?1:0),this.recordAccuracy(t,s);let l=`${o.view.layers}`!=`${s?.
view.layers}`;(a||l&&!this.eventQueue.pendingValue("layers"))&&(this.layers=new Set(o.view.layers)),!o.rows.length&&s?.rows.
length!==0&&this.tools.includes("spray")&&(this.tool="spray"),this.invalidateIfChanged(t.given)}showPendingLabels(){let{
run:t}=this;for(let e of this.eventQueue.pending){if(e.type==="label"&&(t.given[t.rows.indexOf(e.row)]=e.label),e.type!==
"labels")continue;let s=new Set(e.rows);t.given=t.given.map((i,n)=>s.has(t.rows[n])?e.label:i)}}followPoints(t,e,s){let{
run:i,camera:n}=this,o=i.name!==t?.name,a=o||i.pointsKey!==t?.pointsKey,l=`${i.picture} ${i.axes}`!=`${t?.picture} ${t?.
axes}`,h=!a||this.awaitsDrawing||!o&&n.holds(i.bounds);this.drawing&&h?n.userBounds=n.bounds:t&&l&&!a&&!e?(n.userBounds=
null,this.glide=s?null:new Zt(t,i)):(o||l||e||this.drawing)&&this.restart(!t,s),n.dataBounds=i.bounds,a&&([this.selection,
this.matches,this.chosenCell,this.glide]=[[],null,null,null],this.awaitsDrawing=this.eventQueue.pending.some(({type:c})=>St.
includes(c))),this.xy=this.glide?.positions(i.xy)??i.xy}invalidateIfChanged(t){let{xy:e,truth:s,classes:i,bounds:n,axes:o,
units:a,names:l,items:h,view:c,why:u,suggestion:d}=this.run,p=this.eventQueue.pending.filter(({type:g})=>g.startsWith("l\
abel")),f=[[e,s,t,p,i,n,o,a,l,h,u,d],[c.marked,c.switches.run_on,[...this.layers],this.tool,this.rowName]];V(f,this.common)||
this.version++,this.common=f}restart(t,e){let{start:s,height:i}=this.run.view;this.camera.userBounds=null,this.timeline.
seek(s==="first"?0:1/0),s==="play"&&!e&&this.timeline.play(),this.timeline.looping=t&&this.timeline.playing&&!i}recordAccuracy({
withoutLabels:t,panels:e,given:s},i){if(t!==i?.withoutLabels&&this.accuracyHistory.clear(),e.some(({waiting:o,recording:a})=>o||
a?.computedStep!==null))return;let n=e.map(({recording:o})=>o?.accuracies.at(-1)??Number.NaN);this.accuracyHistory.set(s.
filter(o=>o>=0).length,n)}label(t,e){let{given:s,rows:i}=this.run;for(let n of t)s[n]=e;this.common=[],this.eventQueue.send(
t.length===1?{type:"label",row:i[t[0]],label:e}:{type:"labels",rows:t.map(n=>i[n]),label:e}),this.changed()}select(t){this.
selection=t,this.changed()}nextLabel(t){let{run:e,selectedClass:s}=this,i=e.given[t];if(s!==null)return i===s?-1:s;let n=e.
truth?.[t]??0,o=(i+1)%e.classes.length;return i<0?n:o===n?-1:o}chooseTool(t){this.drawing&&!St.includes(t)&&(this.run.truth&&
(this.selectedClass=null),this.camera.userBounds=null),this.tool=t,this.run.why&&this.eventQueue.send({type:"select",row:null}),
this.changed()}offers(t){return!Ws.includes(t)||this.eventQueue.transmit!==null||this.run.details.includes(t)}toggleLayer(t){
let{layers:e}=this;if(!e.delete(t)){for(let s of Vs(t))e.delete(s);e.add(t),t==="walkers"&&(this.walkProgress=0),t==="wa\
lkers"&&!this.run.why&&this.tools.includes("why")&&this.chooseTool("why"),es(t)&&this.makeRoomForRow()}this.eventQueue.send(
{type:"set",name:"layers",value:[...e]}),this.changed()}toggleModel(){if(this.rowName==="model")this.hidden.add("model");else{
this.hidden.delete("model"),this.makeRoomForRow();for(let t of[...Jt,"large"])this.layers.has(t)&&this.toggleLayer(t)}this.
changed()}makeRoomForRow(){this.tool==="find"?this.chooseTool(this.tools[0]):this.run.why&&this.eventQueue.send({type:"s\
elect",row:null})}switchValue(t){return this.eventQueue.pendingValue(t)??this.run.view.switches[t]}setSwitch(t,e,s=!1){this.
eventQueue.send({type:"set",name:t,value:e,...s&&{preview:s}}),this.refresh()}togglePart(t){this.hidden.delete(t)||this.
hidden.add(t),this.changed()}changed(){this.version++,this.requestDetails(),this.refresh()}setOverEmptySpace(t){let{drawable:e,
rows:s}=this.run;this.hoverNeedsRegions=t&&e&&!this.drawing&&s.length<=tn,this.requestDetails()}requestDetails(){let{eventQueue:t,
run:e,layers:s}=this;t.details=[...s,...this.hoverNeedsRegions?["regions"]:[]],t.transmit&&t.details.some(n=>!e.details.
includes(n))&&this.askAgain()}askAgain(){let{eventQueue:t}=this;t.pending.some(({type:e})=>e==="details")||t.send({type:"\
details"})}};function js(r){return`${r?.why?.point.row} ${r?.why?.cards.map(({walks:t})=>t?.ended.at(-1))}`}var se=class extends q{constructor(t){super(t,"model");let e={azimuth:.4,elevation:.7},s=Array.from({length:ss-1},()=>new Qt(
t,e));this.tiles=new vt(t,s,""),this.surface=S("3-D","Show the densities as surfaces; drag to turn them",()=>t.toggleLayer(
"surface")),this.menu=m("select",{"aria-label":"The class whose density is shown"}),this.menuKey="",this.menu.addEventListener(
"change",()=>{t.densityClass=Number(this.menu.value),t.selectedClass=null,t.changed()}),this.summary=m("span",{class:"gv\
-summary"});let i=[m("div",{class:"gv-group"},this.menu,this.surface),m("strong",{},"Generative model: class-conditional\
 densities"),this.summary];this.densities=J("densities",i,this.tiles.element),this.curves=new jt(t),this.allFigures=[...s,
this.curves],this.element.append(this.densities,this.curves.element)}refresh(){let{run:t,layers:e,hasManyClasses:s}=this.
state,{model:i}=t,n=!!i&&e.has("bend")&&t.view.curves;if(this.size=n?{minWidth:34,share:.56}:{minWidth:21,share:.42},this.
element.classList.toggle("gv-with-differences",n),this.curves.element.hidden=!i||!t.view.curves,this.menu.hidden=!i||!s,
this.surface.hidden=!i,R(this.surface,e.has("surface")),E(this.summary,i?"A strong colour marks where a class is likely.":
"They appear once two classes have a labelled point."),!i)return void this.tiles.show([]);this.tiles.show(s?[this.state.
densityIndex]:[...i.classes.keys()]),this.curves.refresh();let o=i.classes.map(a=>[a,_(t.classes[a].name,30)]);`${o}`!==
this.menuKey&&this.menu.replaceChildren(...o.map(([a,l])=>m("option",{value:a},`${l}`))),this.menuKey=`${o}`,this.menu.selectedIndex=
this.state.densityIndex}};var en="textarea, [contenteditable], [role=grid], [role=dialog], dialog, [role=listbox], [role=combobox][aria-expanded=t\
rue], select:open, .gv-body[tabindex]",sn="input:is([type=text], [type=number], :not([type])):not([role=combobox])",nn="\
[type=number], [inputmode=numeric], [inputmode=decimal], .st-key-lesson-number *",on="[type=range], [role=slider]",Xs="b\
utton, summary, select, [type=checkbox], [type=radio]",rn="[role=tab], [role=radio], [type=radio], [role=radiogroup] *",
Qs="Space plays or pauses; \u2190 \u2192 Home End move along the timeline; + \u2212 change the speed; F presents; Page Down and Page Up\
 go forward and back.",ie=class{constructor(t,e){this.state=t,this.present=e,this.tabbed=!1,this.editing=null}touch({type:t,
target:e}){t==="pointerdown"&&(this.tabbed=!1),this.editing=e}press(t){t.key==="Tab"&&(this.tabbed=!0),t.key==="Enter"&&
([this.tabbed,this.editing]=[!1,null]);let e=t.target,s=this.actionOf(t);!s||t.altKey||this.isForControl(t,e)||(t.preventDefault(),
t.key!=="Escape"&&t.stopPropagation(),t.key===" "&&e.closest(Xs)&&e.blur(),s(),this.state.redraw())}isForControl({key:t},e){
let{root:s,presenting:i,hovered:n,tool:o}=this.state;return s.querySelector("dialog[open]")?!0:i&&!s.contains(e)?!1:e.closest(
`:is(${en})`)?!0:t.startsWith("Page")?!1:e.matches(sn)?/^[ fb]$/i.test(t)?!e.matches(nn):t.length===1||this.tabbed||this.
editing===e:t===" "?this.tabbed&&e.matches(Xs):t.startsWith("Arrow")?e.matches("canvas")&&n!==null&&o==="move"||e.matches(
on)||this.tabbed&&e.matches(rn):!1}actionOf({key:t,shiftKey:e,ctrlKey:s,metaKey:i}){let{timeline:n,eventQueue:o,run:a,presenting:l,
tools:h}=this.state,c=g=>()=>n.seek(n.index+g),u=g=>a.view.caption?()=>o.send({type:"page",by:g}):(l||this.state.fillsWindow)&&
c(g),d={" ":()=>n.toggle(),arrowleft:!e&&c(-1),arrowright:!e&&c(1),home:()=>n.seek(0),end:()=>n.seek(n.last),"+":()=>n.changeSpeed(
1),"=":()=>n.changeSpeed(1),"-":()=>n.changeSpeed(-1),f:()=>this.present(!l),escape:l&&(()=>this.present(!1)),pageup:u(-1),
pagedown:u(1),b:l&&(()=>n.toggle()),".":l&&(()=>n.toggle())},p=g=>(h.includes("label")||a.view.can_undo||a.view.can_redo)&&
(()=>o.send({type:g})),f={z:p(e?"redo":"undo"),y:p("redo")};return(s||i?f:d)[t?.toLowerCase()]}};var an={"The graph":"Each point is joined to its nearest neighbours. Only the stars have a given label; at each step, sc\
ores for their classes pass one edge further.",Colour:"The class with the highest score. It is pale while that is weak o\
r uncertain.","% correct":"How many of the unlabelled points have their true class, which no method sees.","Nearest labe\
l":"The accuracy of giving each point the class of its nearest star, with no graph."},ln={"Random walkers":["why","Choos\
e Why?, click a point, and press Walkers on its card."],"Many labels":["find","Choose Find, drag around the points or se\
arch for them, and press Label all."]},hn={Eigenvectors:"Solutions of (D \u2212 W)u = \u03BBDu, for the weights W and the degrees \
D. A small \u03BB means that u changes little along the edges. Spectral clustering splits the points by the sign of the secon\
d."};function cn({average:r}){return{"p(x | class)":"The class-conditional density: how likely a place is for a point of\
 that class.",Prior:"The class's estimated share of all points. A point's score is prior \xD7 density.","Curves L+, L\u2212":`\
A class's ${r} density at the other classes' stars. A steep rise means that the class is spreading into another, so it s\
tops at the curve's inflection.`,Delayed:"The rule would have stopped the class before the labels had spread, so it went\
 on."}}var ne=class{constructor(t){this.state=t,this.list=m("dl"),this.element=wt("Help",this.list),this.element.classList.
add("gv-help"),this.element.addEventListener("toggle",()=>this.refresh())}refresh(){if(!this.element.open)return;let{sliders:t,
model:e}=this.state.run,s=!this.state.eventQueue.transmit,i=this.state.rowName==="eigenvectors"?hn:e&&cn(e),n=Object.entries(
ln).filter(([,[a]])=>this.state.tools.includes(a)),o=[...Object.entries({...an,...i}),...n.map(([a,[,l]])=>[a,l])];this.
list.replaceChildren(...o.flatMap(([a,l])=>[m("dt",{},a),m("dd",{},l)]),...t.flatMap(({symbol:a,help:l,equation:h,stops:c})=>[
m("dt",{},m("var",{},a)),m("dd",{},l,s?` Computed for ${c.join(", ")}. `:" ",rt(h??""))]),m("dt",{},"Keys"),m("dd",{},Qs))}};function Ys({width:r,height:t,em:e},s,i,n){let o=(h,c,u)=>[1,2,3].slice(0,Math.max(s,1)).map(p=>{let f=Math.ceil(s/p),g=Math.
min(h/p/i,c/f-4.2*e),w=Math.max(1.3*i*g,24*e),y=1.3*g+4.2*e,v=u?f*y/c:n?p*w/h:1;return{score:g*Math.sqrt(Math.min(v,1)),
columns:p,beside:u,width:n&&!u?h:Math.min(h,p*w),height:Math.min(c,f*(u?1.12*g+4.2*e:y))}}).reduce((p,f)=>f.score>=p.score?
f:p);if(!n)return o(r,t,!1);let a=o(r,(1-n.share)*t,!1),l=o(r-Math.max(n.minWidth*e,.28*r),t,!0);return l.score>1.15*a.score?
l:a}var oe=class{constructor(t){this.state=t,this.drawnKey="";let{timeline:e}=t,s=i=>()=>{i(),t.redraw()};this.play=S(P(N.play),
"Play",s(()=>e.toggle())),this.play.classList.add("gv-play"),this.scrubber=m("input",{type:"range",min:0,step:1,"aria-la\
bel":"Timeline"}),this.scrubber.addEventListener("input",s(()=>e.seek(this.scrubber.valueAsNumber))),this.counter=m("spa\
n",{class:"gv-counter"}),this.speed=m("select",{"aria-label":"Speed",title:"Speed (+ and \u2212)"},...Tt.map(i=>m("optio\
n",{value:i},`${i}\xD7`))),this.speed.addEventListener("change",()=>{e.speed=Number(this.speed.value)}),this.element=m("\
div",{class:"gv-playback"},this.play,S(P(N.back),"Step back",s(()=>e.seek(e.index-1))),S(P(N.forward),"Step forward",s(()=>e.
seek(e.index+1))),this.scrubber,this.counter)}draw(){let{timeline:t,root:e}=this.state,{step:s,index:i,last:n,playing:o,
speed:a,steps:l}=t,{progress:h}=this.state.run,c=`${s} ${n} ${l[n]} ${o} ${a} ${h?.step}`;if(c===this.drawnKey)return;this.
drawnKey=c,e.dataset.playing!==`${o}`&&(this.play.replaceChildren(P(o?N.pause:N.play)),this.play.ariaLabel=o?"Pause":"Pl\
ay",this.play.title=`${this.play.ariaLabel} (Space)`),this.scrubber.max=`${n}`,this.scrubber.valueAsNumber=i,this.scrubber.
ariaValueText=`step ${s}`,this.speed.value=`${a}`,E(this.counter,n?`step ${$(s)} of ${h?"\u2026":$(l[n])}`:"");let u=h&&
H(l,h.step)/(n+1);this.scrubber.classList.toggle("gv-unfinished",u!==null),this.scrubber.style.setProperty("--computed",
`${100*(u??1)}%`);for(let d of this.element.querySelectorAll(":scope > :is(button, input)"))d.toggleAttribute("disabled",
!n);Object.assign(e.dataset,{step:s,playing:o})}};var re=class{constructor(t,e){this.root=t,this.onChange=e,this.on=!1,this.button=S("Present","Full screen, with large ty\
pe (F)",()=>this.set(!this.on)),t.addEventListener("fullscreenchange",()=>document.fullscreenElement||this.set(!1))}set(t){
t!==this.on&&(this.on=t,this.root.classList.toggle("gv-presenting",t),R(this.button,t),t?this.root.requestFullscreen?.().
catch(()=>{}):document.fullscreenElement&&document.exitFullscreen(),this.onChange())}};function Js({panels:r},t,e){t.forEach((i,n)=>{Zs(i,r[n])});let s=r.find(i=>i.generative);for(let i of e)Zs(i,s)}function Zs({
element:r,canvas:t},e){let s=e?.recording?.computedStep??null,i=t.parentElement;r.classList.toggle("gv-waiting",!!e?.waiting),
e?.waiting?i?.setAttribute("data-progress","Computing\u2026"):s===null?i?.removeAttribute("data-progress"):i?.setAttribute(
"data-progress",`Computing step ${$(s+1)}\u2026`)}var ae=class extends q{size={minWidth:28,share:.42};constructor(t){super(t,"model gv-priors"),this.plot=new is(t),this.allFigures=
[this.plot],this.body=m("div",{class:"gv-body gv-stacks"});let e=[m("strong",{},"Class priors"),m("span",{class:"gv-summ\
ary"},"Eq. 9 counts the regression as one more label, and Bayes' rule uses the result.")];this.element.append(this.plot.
element,J("prior-table",e,this.body))}refresh(){let{run:t}=this.state,{classes:e,regression:s,labels:i,used:n,truth:o}=this.
state.regression,a=Object.entries({"The regression":s,"The labels' proportions":i,"The priors (Eq. 9)":n,...o&&{"The tru\
e proportions":o}}),l=(h,c)=>{let{name:u,colour:d}=t.classes[e[c]],p=`width:${100*h}%;--gv-hue:${d}`,f=h<.07?"":D(h,h<.14?
0:1);return m("span",{style:p,title:`${u}: ${D(h)}`},f)};this.body.replaceChildren(...a.flatMap(([h,c])=>[m("span",{},h),
m("div",{},...c.map(l))]))}},is=class extends j{constructor(t){super(t,"regression"),this.describe("Generative model: th\
e prior regression","The priors p are those for which \u03A3 p \xD7 p(x | class) best fits the degrees (Eq. 8).","")}cacheKey(){
return[this.state.regression,this.state.hovered]}paint(t){let{run:e,regression:s,theme:i,colours:n,hovered:o,markScale:a}=this.
state,{points:l,degrees:h,mixture:c}=s,[u,d]=[c,h].map(b=>1.08*Math.max(...b)),p=et.filling(this,[0,u],[0,d]);p.paintX(t,
"fitted mixture"),p.paintY(t);let g=[0,Math.min(u,d)].map(b=>[b,b]);t.stroke(p.line(g),i.muted,1.2,[4,4]);let w=e.panels.
find(b=>b.generative)?.recording,y=w?K(w,1/0):[],v=a*(l.length>600?1.4:2.2);l.forEach((b,x)=>{let[M,A,k]=[p.x(c[x]),p.y(
h[x]),y[b]],O=e.classes[k]?.shape??"circle";t.mark({shape:O,radius:v},M,A,n[k]??i.neutral),b===o&&t.mark({shape:"ring",radius:8},
M,A,i.foreground)}),p.paintTitle(t,"degree (the nearer the dashed line, the surer the priors)")}};var ns=.8,un=16,dn=900;function ti(r,t,{width:e,height:s},i){let n=d=>[t.positions[2*d],t.positions[2*d+1]],o=[...r.keys()].
filter(d=>{let[p,f]=n(d);return p>=0&&p<=e&&f>=0&&f<=s});if(o.length*dn>e*s)return[];let a=new Set(t.labelled),l=d=>a.has(
d)?.8*t.labelledOutline.radius:t.radius,h=o.map(d=>{let[[p,f],g]=[n(d),l(d)];return{x:p-g,y:f-g,width:2*g,height:2*g}}),
c=ns*i,u=[];for(let d of o.sort((p,f)=>+a.has(f)-+a.has(p))){let p=_(r[d],un),[[f,g],w,y]=[n(d),l(d)+2,.58*c*p.length],v=[
[f+w,g-c/2],[f-w-y,g-c/2],[f-y/2,g-w-c],[f-y/2,g+w]].map(([x,M])=>({x,y:M,width:y,height:c,text:p})).filter(x=>x.x>=0&&x.
x+y<=e&&x.y>=0).filter(x=>!u.some(M=>le(x,M))),b=v.find(x=>!h.some(M=>le(x,M)))??v[0];b&&u.push(b)}return u.map(({text:d,
x:p,y:f})=>({text:d,x:p,y:f+c/2}))}function le(r,t){return r.x<t.x+t.width&&t.x<r.x+r.width&&r.y<t.y+t.height&&t.y<r.y+r.
height}var os=28,pn=22;function ei(r,t,e,{width:s,height:i},n){let o=Math.ceil(s/os)+1,a=new Map,l=Math.ceil(t.length/5e3);for(let d=0;d<
t.length;d+=l){let[p,f,g]=[e[2*d],e[2*d+1],t[d]];if(!(g in r)||p<0||p>s||f<0||f>i)continue;let y=(Math.floor(f/os)*o+Math.
floor(p/os))*r.length+g,v=a.get(y)??{label:g,count:0,x:0,y:0};a.set(y,{label:g,count:v.count+1,x:v.x+p,y:v.y+f})}let h=1.25*
n,c=new Set,u=[];for(let{label:d,count:p,x:f,y:g}of[...a.values()].sort((w,y)=>y.count-w.count)){if(c.has(d))continue;c.
add(d);let w=_(r[d],pn),y=.48*h*w.length+6,b={x:Math.max(Math.min(f/p-y/2,s-y),0),y:g/p-1.7*h,width:y,height:h,label:d,text:w};
u.some(x=>le(b,x))||u.push(b)}return u.map(({x:d,y:p,width:f,label:g,text:w})=>({label:g,text:w,x:d+f/2,y:p+h/2}))}var si=9e3;function rs({steps:r},t){return t**1.6*(r.length-1)}function ii(r,{theme:t,walkProgress:e,markScale:s},i,n){let o=rs(
i,e),a=i.xy.length/2/i.steps.length,[l,h]=[Math.floor(o),Math.ceil(o)],c=(p,f)=>{let[g,w]=[l,h].map(y=>i.xy[2*(y*a+p)+f]);
return g+(w-g)*(o-l)},[u,d]=[3.2,2.2].map(p=>({shape:"circle",radius:p*s}));for(let p=0;p<a;p++){let[f,g]=[(6+11*e**6)*Math.
sqrt(p/a),2.4*p],w=n.x(c(p,0))+f*Math.cos(g),y=n.y(c(p,1))+f*Math.sin(g);r.mark(u,w,y,t.background),r.mark(d,w,y,t.foreground)}}
function ni(r,{steps:t,ended:e,classes:s,scores:i,count:n},o,a){let l=e[o].reduce((u,d)=>u+d,0),h=a.map(u=>{let d=s.indexOf(
u),f=[l&&e[o][d]/l,i[d]].map(g=>m("div",{},D(g),yt(g,r.classes[u].colour)));return[B(r,u,!0),...f]}),c=`step ${$(t[o])}:\
 ${$(l)} of ${$(n)} ended`;return ct("gv-shares",[c,"share of the walkers","share of the scores"],h)}function as(r,t){let{layers:e,hasManyClasses:s}=t.state;fn(r,t),bn(r,t),e.has("names")&&mn(r,t),s&&gn(r,t),yn(r,t),vn(r,
t)}function fn(r,{state:t,marks:e,viewport:s,thumbnails:i}){e.thumbnails??=i.place(e.positions,s);let{points:n,side:o}=e.
thumbnails;if(!n.length)return;let a=e.recording&&e.coloursAt(e.recording,t.timeline.step);for(let l of n){let h=i.imageOf(
l);if(!h||t.run.given[l]>=0)continue;let[c,u]=e.positionOf(l).map(p=>Math.round(p-o/2)),d=`M${c-2} ${u-2}h${o+4}v${o+4}h${-o-
4}Z`;r.fill(d,a?.[l]??t.theme.neutral),r.image(h,{x:c,y:u,width:o,height:o})}e.paintLabelled(r)}function mn(r,{state:{run:t,
theme:e},marks:s,viewport:i}){s.names??=ti(t.names.length?t.names:Array.from(t.rows,o=>`${o+1}`),s,i,e.fontSize);let n={
size:ns,halo:e.background};for(let{text:o,x:a,y:l}of s.names)r.text(o,a,l,e.foreground,n)}function gn(r,{state:t,marks:e,
viewport:s}){let{run:i,theme:n,colours:o,timeline:a,focusedClass:l}=t,h=i.classes.some(({name:c})=>c.length>8)?.82:1.05;
e.groupNames??=ei(i.classes.map(({name:c})=>c),wn(e,l===null?a.step:1/0),e.positions,s,h*n.fontSize);for(let{label:c,text:u,
x:d,y:p}of e.groupNames)r.text(u,d,p,C(o[c],n.foreground,.7),{align:"center",size:h,bold:!0,halo:n.background})}function wn(r,t){
let{recording:e,state:s}=r,i=r.litAt(e,t),n=e?K(e,1/0):s.run.given;return i?Array.from(n,(o,a)=>i(a)?o:-1):n}function yn(r,{
state:{run:t,theme:e,layers:s},marks:i}){let n=t.view.marked.map((a,l)=>({row:a,text:`${l+1}`}));s.has("suggestion")&&t.
suggestion&&n.push({row:t.suggestion.row,text:"label next"});let o=i.radius+7;for(let{row:a,text:l}of n){let h=t.rows.indexOf(
a);if(h<0)continue;let[c,u]=i.positionOf(h);r.stroke(U("circle",c,u,o),e.background,5),r.stroke(U("circle",c,u,o),e.foreground,
2.5);let d={align:"center",bold:!0,halo:e.background};r.text(l,c,u-o-.7*e.fontSize,e.foreground,d)}}function vn(r,{state:{
layers:t,theme:e,showsEdges:s},panel:{rho:i,edges:n}}){let o=t.has("rho")?i:void 0;o&&ze(r,e,"\u03C1 of a point",o,0),s&&
n?.colours&&ze(r,e,`${n.colours.name} of an edge`,n.colours,o?1:0)}function bn(r,{state:t,panel:e,viewport:s,marks:i}){let{
run:n,theme:o,colours:a,openNeighbor:l,layers:h}=t,c=n.why?.cards.find(({title:f})=>f===e.title);if(!n.why||!c)return;let u=([
f,g])=>[s.x(f),s.y(g)],[d,p]=u(n.why.point.xy);if(c.path.length>1){let f=G(c.path.map(u));r.stroke(f,o.background,7),r.stroke(
f,C(a[c.label],o.foreground,.25),3.5)}for(let{xy:f,row:g,weight:w}of c.neighbors){let y=G([[d,p],u(f)]);if(g!==l){r.stroke(
y,o.foreground,.5+2*w);continue}let[v,b]=u(f);r.stroke(y+U("circle",v,b,i.radius+4),o.accent,4)}r.stroke(U("circle",d,p,
i.radius+5),o.foreground,2),!(!h.has("walkers")||!c.walks)&&(ii(r,t,c.walks,s),i.paintLabelled(r))}var he=class{constructor(t){this.state=t,this.body=m("div"),this.element=wt("",this.body),this.element.className="gv-for\
m",this.builtKey=""}refresh(t){let{state:e,element:s}=this,i=!!e.eventQueue.transmit&&"as_printed"in e.run.view.switches,
n=JSON.stringify([t,i]);if(n===this.builtKey||(this.builtKey=n,s.hidden=!t,!t))return;E(s.children[0],t.label);let o=(u,d)=>d?
m("div",{class:"gv-shown"},m("b",{},"Shown. "),u):m("div",{},u),a=t.differences.map(({step:u,printed:d,other:p,isPrinted:f})=>[
u,o(d,f),o(p,!f)]),l=!t.differences.every(({isPrinted:u})=>u),h=l?"Show as printed":`Show the ${t.otherName.toLowerCase()}\
 form`,c=S(h,h,()=>{s.open=!1,e.setSwitch("as_printed",l)});this.body.replaceChildren(ct("",["","As printed",t.otherName],
a),i?c:"")}},ce=class{constructor(t){this.state=t,this.cause=null,this.dismissed="",this.text=m("span"),this.remedy=S("",
"Change this setting; Undo brings the old one back",()=>{let{name:s,value:i}=this.cause?.remedy??{};s&&i!==void 0&&t.setSwitch(
s,i)});let e=S(P(N.close),"Dismiss the cause",()=>{this.dismissed=this.cause?.text??"",t.redraw()});this.element=m("div",
{class:"gv-cause",role:"status",hidden:""},this.text,this.remedy,e)}show(t){let{run:e,eventQueue:s,drawing:i}=this.state;
this.cause=t??null;let n=!t||i||t.text===this.dismissed;this.element.hidden!==n&&(this.element.hidden=n),t&&(E(this.text,
t.text),E(this.remedy,e.view.diagnose&&s.transmit&&t.remedy?.text||""))}};var xn=5,kn=5,oi=7,ri=9,ls=16,Sn={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]},ue=class{constructor(t,e){
this.figure=t,this.state=t.state,this.tooltip=e,this.version=0,this.pointer=null,this.press=null;let{canvas:s}=t;s.setAttribute(
"aria-description","Shift and an arrow key pick a point; Enter acts on it."),s.addEventListener("pointerdown",i=>this.down(
i)),s.addEventListener("pointermove",i=>this.move(i)),s.addEventListener("pointerup",i=>this.up(i)),s.addEventListener("\
pointercancel",()=>this.leave(!0)),s.addEventListener("pointerleave",()=>this.leave(!1)),s.addEventListener("blur",()=>this.
leave(!1)),s.addEventListener("keydown",i=>this.key(i)),s.addEventListener("wheel",i=>this.wheel(i),{passive:!1})}down(t){
if(t.button||!t.isPrimary)return;let e=[t.offsetX,t.offsetY],s=this.figure.marks.pointAt(e,t.pointerType==="touch"?20:9);
this.figure.canvas.setPointerCapture(t.pointerId),this.pointer=e,this.press={start:e,last:e,dragged:!1,point:s,points:[]},
this.extendStroke(this.press,e),this.repaint()}move(t){let{press:e,state:s,figure:i}=this;if(!t.isPrimary)return;let n=[
t.offsetX,t.offsetY],o=this.pointer??n;if(this.pointer=n,!e)this.hover(i.marks.pointAt(n,6),n);else if(e.dragged||hs(n,e.
start)>xn){if(e.dragged=!0,this.tooltip.hide(),this.isStroke()||s.tool==="find")this.strokeTo(e,n);else if(this.pointBeingMoved===
null){let{scale:a}=i.viewport;s.camera.panBy([(o[0]-n[0])/a,(n[1]-o[1])/a])}}this.repaint()}up(t){let{press:e,pointer:s,
pointBeingMoved:i}=this;e&&(this.isStroke()?this.sendDrawing(this.stroke(e.points)):this.state.tool==="find"?this.finishLasso(
e):i!==null&&s?this.sendMove(i,s):!e.dragged&&e.point!==null?this.applyTool(e.point,t.shiftKey):!e.dragged&&this.state.tool===
"why"&&this.openEdgeAt(e.start),this.press=null,this.repaint())}leave(t){t&&(this.press=null),this.pointer=null,this.state.
hovered=null,this.state.setOverEmptySpace(!1),this.tooltip.hide(),this.repaint()}wheel(t){let{state:e,figure:s}=this,i=e.
fillsWindow&&window===window.top;(t.ctrlKey||e.presenting||i)&&(t.preventDefault(),e.camera.zoomBy(qs(t),s.viewport.toData(
[t.offsetX,t.offsetY])),e.redraw())}key(t){let{hovered:e,tool:s}=this.state,i=Sn[t.key];if(i&&t.shiftKey)this.moveCursor(
i);else{if(e===null)return;if(i&&s==="move"){let[n,o]=this.positionOf(e);this.sendMove(e,[n+8*i[0],o+8*i[1]])}else{if(t.
key!=="Enter"&&t.key!=="Delete")return;this.isStroke()?this.sendDrawing(this.stroke([this.strokePoint(this.positionOf(e))])):
this.applyTool(e,t.key==="Delete")}}t.preventDefault(),this.repaint()}moveCursor([t,e]){let{hovered:s,run:i}=this.state,
[n,o]=s===null?[this.figure.width/2,this.figure.height/2]:this.positionOf(s),[a,l]=[s,1/0];for(let h=0;h<i.rows.length;h++){
let[c,u]=this.positionOf(h),d=(c-n)*t+(u-o)*e,p=Math.abs(d)+2*Math.abs((c-n)*e+(u-o)*t);(d>0||s===null)&&p<l&&([a,l]=[h,
p])}a!==null&&this.hover(a,this.positionOf(a))}hover(t,e){this.state.hovered=t,this.state.setOverEmptySpace(t===null),this.
figure.canvas.style.cursor=this.isStroke()?"crosshair":t===null?"":"pointer",this.tooltip.show(this.figure,t,e)}applyTool(t,e){
let{state:s}=this;s.tool==="why"&&this.explain(t,null),s.tool==="find"&&s.select([t]),s.tool==="label"&&s.run.classes.length&&
s.label([t],e?-1:s.nextLabel(t))}explain(t,e){let{state:s}=this;this.tooltip.hide(),s.openNeighbor=e===null?null:s.run.rows[e],
s.eventQueue.send({type:"select",row:s.run.rows[t]}),s.changed()}openEdgeAt([t,e]){let{edges:s}=this.figure.panel;if(!s||
!this.state.showsEdges)return;let[i,n]=[-1,kn];s.rows.forEach((o,a)=>{let[[l,h],[c,u]]=[this.positionOf(o),this.positionOf(
s.columns[a])],d=((t-l)*(c-l)+(e-h)*(u-h))/((c-l)**2+(u-h)**2),p=Math.hypot(l+d*(c-l)-t,h+d*(u-h)-e)+d/100;d>=0&&d<=1&&p<
n&&([i,n]=[a,p])}),i>=0&&this.explain(s.rows[i],s.columns[i])}finishLasso({dragged:t,point:e,points:s}){let{state:i,figure:n}=this;
if(!t)return i.select(e===null?i.matches??[]:[e]);let{viewport:o}=n,a=s.map(([l,h])=>[o.x(l),o.y(h)]);i.select((i.matches??
[...i.run.rows.keys()]).filter(l=>Ms(this.positionOf(l),a)))}sendDrawing(t){this.state.awaitsDrawing=!0,this.state.eventQueue.
send(t)}isStroke(){return this.state.tool==="spray"||this.state.tool==="erase"}get pointBeingMoved(){return this.state.tool===
"move"&&this.press?.dragged?this.press.point:null}strokeTo(t,e){for(;hs(e,t.last)>=oi;){let[s,i]=t.last,n=oi/hs(e,[s,i]);
this.extendStroke(t,[s+n*(e[0]-s),i+n*(e[1]-i)])}}extendStroke(t,e){t.last=e;let s=this.state.tool==="spray"?2:1;for(let i=0;i<
s;i++)t.points.push(this.strokePoint(e))}strokePoint([t,e]){let s=()=>this.state.tool==="spray"?ri*(Math.random()-Math.random()):
0;return this.figure.viewport.toData([t+s(),e+s()])}stroke(t){let{tool:e,selectedClass:s}=this.state,i=ls/this.figure.viewport.
scale;return{type:e==="spray"?"spray":"erase",points:t,label:s??0,radius:i}}sendMove(t,e){let{viewport:s}=this.figure;this.
sendDrawing({type:"move",from:s.toData(this.positionOf(t)),to:s.toData(e)})}positionOf(t){return this.figure.marks.positionOf(
t)}repaint(){this.version++,this.state.redraw()}paint(t){let{press:e,pointer:s,state:i}=this,{viewport:n,marks:o}=this.figure,
{theme:a,tool:l,hovered:h}=i,c=i.eventQueue.pending.filter(u=>"points"in u);e&&this.isStroke()&&c.push(this.stroke(e.points));
for(let{type:u,points:d,label:p}of c){let f=u==="spray"?o.glyphs[p]:{shape:"circle",radius:ls},g=u==="spray"?i.colours[p]:
a.background;for(let[w,y]of d)t.mark(f,n.x(w),n.y(y),g)}if(e?.dragged&&l==="find"){let u=G(e.points.map(([d,p])=>[n.x(d),
n.y(p)]));t.stroke(`${u}Z`,a.accent,2,[5,3])}else if(s&&this.isStroke())t.stroke(U("circle",...s,l==="erase"?ls:ri),a.muted);else if(h!==
null){let u=s&&this.pointBeingMoved!==null?s:this.positionOf(h);t.stroke(U("circle",...u,o.radius+4),a.foreground,1.5)}}};
function hs(r,t){return Math.hypot(r[0]-t[0],r[1]-t[1])}var ft=class{constructor(t,e,s){this.pixels=new Int32Array(t*e),this.width=t,this.height=e,this.ratio=s,this.masks=new WeakMap,
this.masksByLook=new Map,this.context=void 0}mark(t,e,s,i){let{halfSize:n,offsets:o,columns:a,coverage:l}=this.masks.get(
t)??this.addMask(t),{pixels:h,width:c,height:u,ratio:d}=this,p=Math.floor(e*d),f=Math.floor(s*d),g=Math.min(p,f,c-1-p,u-
1-f);if(!(g>=-n))return;let w=g<n,y=f*c+p;for(let v=0;v<o.length;v++){let b=y+o[v];if(w){let x=p+a[v];if(x<0||x>=c||b<0||
b>=h.length)continue}h[b]=ai(h[b],i,l[v])}}segments(t,e,s){let{pixels:i,width:n,height:o,ratio:a}=this;for(let l=0;l<t.length;l+=
4){let h=Math.abs(t[l+3]-t[l+1])>Math.abs(t[l+2]-t[l]),c=a*t[l+ +h],u=a*t[l+2+ +h],d=a*t[l+ +!h],p=(a*t[l+2+ +!h]-d)/(u-
c),f=256*a*s*Math.sqrt(1+p*p)|0,g=Math.min(Math.max(c,u),h?o:n),w=h?n:1,y=h?1:n,v=256*(h?n:o);for(let b=Math.max(Math.round(
Math.min(c,u)),0)|0;b+.5<g;b++){let x=256*(d+p*(b+.5-c))-f/2;if(x<-f||x>v)continue;let M=Math.min((x|0)+f,v),A=Math.max(
x|0,0);for(let k=b*w+(A>>8)*y;A<M;k+=y){let O=Math.min((A|255)+1,M);i[k]=ai(i[k],e,Math.min(O-A,255)),A=O}}}}crossFade(t,e,s){
let{pixels:i}=this,n=Math.round(256*s);i.set(t);for(let o=0;t!==e&&o<i.length;o++){if(t[o]===e[o])continue;let a=(e[o]>>>
24)*n,l=(t[o]>>>24)*(256-n)+a;i[o]=xt(t[o],e[o],(a<<8)/l|0)|l>>8<<24}}drawOn(t){let{pixels:e,width:s,height:i,ratio:n}=this;
this.context??=Y(new OffscreenCanvas(s,i),{willReadFrequently:!0}),this.context.putImageData(new ImageData(new Uint8ClampedArray(
e.buffer),s),0,0),t.drawImage(this.context.canvas,0,0,s/n,i/n)}addMask(t){let e=`${t.shape} ${t.radius}`,s=this.masksByLook.
get(e)??this.newMask(t);return this.masksByLook.size>100&&this.masksByLook.clear(),this.masksByLook.set(e,s),this.masks.
set(t,s),s}newMask(t){let e=t.radius*this.ratio,s=Math.ceil(1.4*e),i=Cs(t.shape,e),[n,o,a]=[[],[],[]];for(let l=-s;l<=s;l++)
for(let h=-s;h<=s;h++){let c=Math.min(.5-i(h,l),1);c<.08||(n.push(l*this.width+h),o.push(h),a.push(255*c))}return{halfSize:s,
offsets:Int32Array.from(n),columns:Int32Array.from(o),coverage:Uint8Array.from(a)}}};function ai(r,t,e){let s=e+(((r>>>24)+
1)*(255-e)>>8);return xt(r,t,(e<<8)/s|0)|s<<24}function Mn({run:r,showsEdges:t,layers:e},{recording:s,edges:i,crossingShare:n},o){if(!s)return"";let{steps:a,endsAtLimit:l,
unreached:h,oneWay:c,overruled:u}=s,d=o===a.length-1,p=u===1?"1 star":`${$(u)} stars`;return[r.baseline!==null&&`nearest\
 label: ${D(r.baseline)}`,d&&l&&!r.progress&&"last frame: the converged result",d&&u&&`${p} outvoted by another class`,h&&
`${$(h)} unreached${c?" (edges are one-way)":""}`,t&&i?.note,e.has("crossing")&&n!==void 0&&`${D(n)} of edges between cl\
asses`].filter(Boolean).join(`
`)}var de=class extends j{constructor(t,e,s,i){super(t,"scatter"),this.index=e,this.thumbnails=i,this.viewport=new ht(t.
camera.bounds,this.width,this.height),this.marks=new Ct(t,e,this.viewport),this.cache=null,this.rasteriser=new ft(0,0,1),
this.background={key:{},context:Y(new OffscreenCanvas(1,1),{willReadFrequently:!0})},this.fullName=m("span",{class:"gv-f\
ull-name"}),this.source=m("small",{class:"gv-source"}),this.form=new he(t),this.remark=m("small",{class:"gv-remark"}),this.
cause=new ce(t);let n=m("div",{class:"gv-description"},this.fullName,this.summary,this.cause.element);this.header.append(
this.form.element,this.source,n),this.canvas.after(this.remark),this.input=new ue(this,s);let o=a=>()=>{a?t.camera.zoomBy(
a):t.camera.userBounds=null,t.redraw()};this.actions.prepend(S(P(N.plus),"Zoom in",o(1.5)),S(P(N.minus),"Zoom out",o(1/1.5)),
S(P(N.home),"Show all points",o(0)))}get panel(){return this.state.run.panels[this.index]}get topMargin(){let{layers:t,theme:e}=this.
state;return["rho","edges-e","edges-g","edges-s"].some(i=>t.has(i))?2*e.fontSize:0}get frames(){let{run:t,layers:e,chosenCell:s}=this.
state;return(e.has("disagreements")||s?t.panels:[this.panel]).map(({recording:n,edges:o,rho:a,regions:l})=>[n,o,a,l])}cacheKey(){
let{hovered:t,eventQueue:e,walkProgress:s}=this.state,i=e.pending.filter(n=>"points"in n).length;return[super.cacheKey(),
this.frames,t,i,this.input.version,s]}refresh(){let{fullName:t,source:e,generative:s,failed:i,form:n}=this.panel;E(this.
fullName,t),E(this.source,e),this.form.refresh(n),this.element.classList.toggle("gv-generative",s),this.element.classList.
toggle("gv-failed",!!i)}draw(){let{state:t,panel:e}=this,{title:s,summary:i,recording:n,cause:o}=e,a=n?H(n.steps,t.timeline.
step):0,l=n?.accuracies[a]??null;return this.describe(s,i,l===null?"":`${D(l)} correct`),E(this.remark,Mn(t,e,a)),this.cause.
show(a+1===n?.steps.length?o:null),this.element.classList.toggle("gv-with-cause",!this.cause.element.hidden),this.element.
classList.toggle("gv-with-summary",!!i),super.draw()}updateCache(){let{state:t,canvas:e,panel:s}=this,i=`${e.width} ${e.
height} ${t.camera.bounds} ${this.topMargin}`,n=[t.version,i,this.frames];if(this.cache&&V(n,this.cache.key))return this.
cache;this.viewport=new ht(t.camera.bounds,this.width,this.height,this.topMargin),this.marks=new Ct(t,this.index,this.viewport),
(e.width!==this.rasteriser.width||e.height!==this.rasteriser.height)&&(this.rasteriser=new ft(e.width,e.height,this.ratio)),
this.updateBackground([t.version,i,t.layers.has("regions")&&s.regions]);let o=[i,...Ps(t,s,this.marks)],a=this.cache?.graph;
return(!a||!V(o,this.cache?.inputs))&&(this.rasteriser.pixels.fill(0),Ke(this.rasteriser,t,s,this.marks),a=this.rasteriser.
pixels.slice()),this.cache={key:n,inputs:o,graph:a,steps:new Map},this.cache}updateBackground(t){let{background:e,canvas:s,
ratio:i,state:n}=this;if(V(t,e.key))return;e.key=t,Object.assign(e.context.canvas,{width:s.width,height:s.height}),e.context.
scale(i,i);let o=new it(e.context,n.theme);this.clear(o),qe(o,n,this.panel,this.viewport)}paintScreen(t){let{graph:e,steps:s}=this.
updateCache(),{state:i,rasteriser:n}=this,{step:o,nextStep:a,fade:l}=i.timeline,h=l&&s.size?[o,a]:[o];for(let p of s.keys())
p!==o&&p!==a&&s.delete(p);let[c,u=c]=h.map(p=>{let f=s.get(p);if(f)return f;n.pixels.set(e),this.marks.paint(n,p);let g=n.
pixels.slice();return s.set(p,g),g});n.crossFade(c,u,l);let{canvas:d}=this.background.context;this.context.drawImage(d,0,
0,d.width/this.ratio,d.height/this.ratio),n.drawOn(this.context),as(t,this),this.input.paint(t)}paint(t){qe(t,this.state,
this.panel,this.viewport),Ke(t,this.state,this.panel,this.marks),this.marks.paint(t,this.state.timeline.step),as(t,this)}};var pe=class{constructor(t,e){this.state=t,this.builtKey="",this.list=m("div",{class:"gv-options"}),this.element=wt("Sho\
w",this.list,e),this.element.classList.add("gv-show")}sections(){let{state:t}=this,{run:e,layers:s,hidden:i,tools:n,eventQueue:o}=t,
a=(d,p,f="")=>t.offers(d)&&{text:p,help:f,checked:s.has(d),toggle:()=>t.toggleLayer(d)},l=(d,p)=>({text:p,help:"",checked:!i.
has(d),toggle:()=>t.togglePart(d)}),h=(d,p,f)=>{let g=!!t.switchValue(d);return o.transmit!==null&&d in e.view.switches&&
{text:p,help:f,checked:g,toggle:()=>t.setSwitch(d,!g)}},c=e.panels.some(({generative:d})=>d),u={Points:[a("rho","Colour \
by \u03C1","the Parzen density"),a("density","Density \u03C1 as a halo",e.givenGraph?"darker at a high degree":"darker w\
here dense"),e.truth&&a("errors","Errors","\u2715 where the class is wrong"),e.panels.length>1&&a("disagreements","Disag\
reements","with the other panels"),a("names",e.names.length?"Node names":"Point numbers","zoom in"),n.includes("why")&&a(
"walkers","Random walkers","then click a point"),e.drawable&&a("regions","Regions","the class of a new point")],Graph:[a(
"edges","Edges","darker where the weight is higher"),a("direction","Edge direction",e.givenGraph?"labels flow against it":
"which way scores flow"),a("edges-e","Colour by E","the distance weight"),a("edges-g","Colour by G","the density factor"),
a("edges-s","Colour by S","the normalised weight"),e.truth&&a("crossing","Between classes","in red")],Figures:[e.model&&
{text:"Densities and curves",help:"",checked:t.rowName==="model",toggle:()=>t.toggleModel()},e.model&&a("bend","Second d\
ifference","with slope and accuracy"),c&&a("priors","Prior regression"),e.truth&&a("diagnosis","Confusion matrix","click\
 a cell"),n.includes("label")&&a("suggestion","Suggest a point","to label next"),a("eigenvectors","Eigenvectors","of the\
 graph Laplacian")],Panels:[(e.panels.length>1||e.model)&&a("large","One large panel"),h("generative","Generative model",
"beside the method"),c&&h("run_on","Run past stop","classes keep spreading"),e.sliders.length>0&&a("plots","Plots under \
\u03C3, r and a")],Controls:[...e.sliders.map(({name:d,symbol:p})=>l(d,`Slider ${p}`)),e.sliders.length>0&&l("equations",
"Equations"),n.length>0&&l("tools","Tools")]};return Object.entries(u).map(([d,p])=>[d,p.flatMap(f=>f||[])])}refresh(){let t=this.
sections().filter(([,i])=>i.length),e=t.flatMap(([,i])=>i),s=`${e.map(({text:i})=>i)}`;s!==this.builtKey&&(this.builtKey=
s,this.list.replaceChildren(...t.map(([i,n])=>m("fieldset",{name:i},m("legend",{},i),...n.map(An))))),this.list.querySelectorAll(
"input").forEach((i,n)=>{i.checked=e[n].checked,i.onchange=e[n].toggle})}};function An({text:r,help:t}){let e=m("input",
{type:"checkbox"});return m("label",{},e,r,...t?[" ",m("small",{},t)]:[])}function It({stops:r,autoValue:t},e){if(r.includes(e))return r.indexOf(e);let s=e==="auto"?t:e;if(s===null)return r.length>>
1;let i=r.map(n=>Math.abs((n==="auto"?t??1/0:n)-s));return i.indexOf(Math.min(...i))}function li(r,t){let e=r.trim().toLowerCase().
replace("\u2212","-").replace(",",".");return t&&(e===""||e==="auto")?"auto":e&&Number.isFinite(Number(e))?Number(e):null}
var fe=class{constructor(t,e){this.spec=t,this.onChange=e,this.value=t.value,this.dragging=!1,this.shown=[],this.previewing=
!1,this.input=m("input",{type:"range",min:1,step:1,"aria-label":`${t.symbol}, ${t.title}`,"aria-description":t.help}),this.
field=m("input",{type:"text",class:"gv-value",inputmode:"decimal",autocomplete:"off","aria-label":`Value of ${t.symbol}`,
title:`Type a value of ${t.symbol}`}),this.isAuto=m("span",{},"(auto)"),this.auto=S("auto",`Let ${t.symbol} be chosen fr\
om the data`,()=>this.choose("auto")),this.title=m("span",{class:"gv-slider-name"});let s=m("span",{class:"gv-readout"},
"=",this.field,this.isAuto);this.element=m("div",{class:"gv-slider",title:t.help},m("div",{},m("var",{},t.symbol),s,this.
title,this.auto),this.input,rt(t.equation??"")),this.listenToRange(),this.listenToField(),this.refresh(t)}listenToRange(){
let{input:t}=this,e=()=>this.spec.stops[t.valueAsNumber-1];t.addEventListener("input",()=>this.choose(e(),this.dragging)),
t.addEventListener("change",()=>this.choose(e())),t.addEventListener("pointerdown",()=>{this.dragging=!0});for(let s of[
"pointerup","pointercancel","blur"])t.addEventListener(s,()=>{this.dragging=!1,this.previewing&&this.choose(e())})}listenToField(){
let{field:t}=this;t.addEventListener("focus",()=>t.select()),t.addEventListener("input",()=>{t.setCustomValidity(""),t.style.
width=`${Math.max(t.value.length,4)+.6}ch`}),t.addEventListener("change",()=>{let e=li(t.value,this.spec.hasAuto);e!==null&&
this.choose(e)}),t.addEventListener("keydown",({key:e})=>{if(e==="Escape")t.value=this.digits;else if(e!=="Enter")return;
let s=li(t.value,this.spec.hasAuto)!==null;t.setCustomValidity(s?"":`${this.spec.symbol} must be a number.`),t.reportValidity()&&
t.blur()}),t.addEventListener("blur",()=>{t.setCustomValidity(""),this.show(this.value)})}get digits(){return this.value!==
"auto"?Z(this.value,8):this.spec.autoValue===null?"auto":Z(this.spec.autoValue)}choose(t,e=!1){let s=t!==this.value||e!==
this.previewing;this.previewing=e,this.show(t),s&&this.onChange(t,e)}show(t){this.value=t;let{spec:e,field:s,input:i,digits:n}=this;
this.isAuto.hidden=t!=="auto"||n==="auto",this.auto.hidden=!e.hasAuto||t==="auto",i.ariaValueText=this.isAuto.hidden?n:`${n}\
 (auto)`,this.dragging||(i.max=`${e.stops.length}`,i.valueAsNumber=1+It(e,t)),document.activeElement!==s&&(s.value=n,s.style.
width=`${n.length+.6}ch`)}refresh(t){this.spec=t;let e=t.used===!1;this.element.classList.toggle("gv-unused",e),E(this.title,
e?`${t.title} (unused)`:t.title);let s=[t.value,t.stops,t.autoValue];!this.dragging&&!(t.value===this.value&&V(s,this.shown))&&
this.show(t.value),this.shown=this.dragging?[]:s}};var[cs,Pt]=[200,40];function hi({title:r,ticks:t,curve:e,histogram:s},i){let n=new kt(i),o=cs/s.length,a=s.map((c,u)=>`M${u*
o} ${Pt}v${-.9*Pt*c}h${.9*o}V${Pt}Z`);n.fill(a.join(""),C(i.background,i.foreground,.22));let l=Array.from(e,(c,u)=>[u*cs/
(e.length-1),Pt*(1-c)]);n.stroke(G(l),i.foreground,2);let h=lt("svg",{viewBox:`0 0 ${cs} ${Pt}`,preserveAspectRatio:"non\
e","aria-hidden":"true"});return h.append(n.group),m("figure",{class:"gv-slider-plot"},m("figcaption",{},rt(r)),h,m("div",
{},...t.map(c=>m("span",{},c))))}var me=class{constructor(t){this.state=t,this.sliders=[],this.element=m("div",{class:"gv-sliders"})}newSlider(t){let{state:e}=this,
s=new fe(t,(i,n)=>{let{stops:o,name:a}=s.spec,l=e.eventQueue.transmit?i:o[It(s.spec,i)];e.eventQueue.send({type:"set",name:a,
value:l,...n&&{preview:n}})});for(let i of["pointerenter","focus"])s.input.addEventListener(i,()=>e.eventQueue.onPointAt(
t.name));return s}refresh(){let{run:t,hidden:e,eventQueue:s,layers:i,theme:n}=this.state;`${t.sliders.map(({name:o})=>o)}`!=
`${this.sliders.map(({spec:o})=>o.name)}`&&(this.sliders=t.sliders.map(o=>this.newSlider(o)),this.element.classList.toggle(
"gv-many-sliders",t.sliders.length>3),this.element.replaceChildren(...this.sliders.map(({element:o})=>o))),this.element.
hidden=t.sliders.every(({name:o})=>e.has(o)),this.element.classList.toggle("gv-with-equations",!e.has("equations")),t.sliders.
forEach((o,a)=>{let l=s.pendingValue(o.name),h=this.sliders[a];h.refresh({...o,value:l??o.value}),h.element.hidden=e.has(
o.name),h.element.querySelector(".gv-slider-plot")?.remove(),o.plot&&i.has("plots")&&h.element.append(hi(o.plot,n))})}};var En=4,[ci,ui]=["#9048c0","#1a9850"].map(dt),ge=class extends q{constructor(t){super(t,"spectrum");let e=Array.from({length:En},
()=>new us(t));this.tiles=new vt(t,e,"Show the next eigenvectors"),this.summary=m("span",{class:"gv-summary"});let s=[m(
"div",{class:"gv-group"},this.tiles.pager),m("strong",{},"Graph Laplacian: first eigenvectors"),this.summary];this.values=
new ds(t),this.allFigures=[...e,this.values],this.element.append(J("eigenvectors",s,this.tiles.element),this.values.element)}refresh(){
let{values:t,note:e}=this.state.spectrum,s=t.length;this.values.shown=this.tiles.show([...t.keys()]),this.values.element.
hidden=!s;let i=(o,a)=>m("b",{style:`color:${z(a)}`},o),n=[i("Green",ui)," is positive, ",i("purple",ci)," negative."];this.
summary.replaceChildren(...s?["The smoothest functions on the graph; no label is used. ",...n]:[],e)}},us=class extends j{constructor(t){
super(t,"density gv-eigenvector"),this.index=0}cacheKey(){return[this.state.spectrum,this.state.camera.bounds]}draw(){let t=Z(
this.state.spectrum.values[this.index],2);return this.describe(`Eigenvector ${this.index+1}`,`\u03BB = ${t}`,""),super.draw()}paintScreen(t){
let e=new ft(this.canvas.width,this.canvas.height,this.ratio);this.clear(t),this.paint(e),e.drawOn(this.context)}paint(t){
let{run:e,spectrum:s,camera:i,theme:n,markScale:o}=this.state,a=e.rows.length,l=new ht(i.bounds,this.width-6,this.height-
6),h=a/Math.max(i.zoom,1),c=I(.12*Math.sqrt(this.width*this.height)*h**-.4,.8,4),u={shape:"circle",radius:o*c},d=C(n.background,
n.foreground,.18);s.vectors.subarray(this.index*a,(this.index+1)*a).forEach((p,f)=>{t.mark(u,3+l.x(e.xy[2*f]+e.origin[0]),
3+l.y(e.xy[2*f+1]+e.origin[1]),C(d,p<128?ci:ui,(Math.abs(p-128)/127)**.7))})}},ds=class extends j{constructor(t){super(t,
"eigenvalues"),this.shown=[]}cacheKey(){return this.state.spectrum}draw(){let{components:t}=this.state.spectrum,e=t===1?
"1 component":`${$(t)} components`;return this.describe("Eigenvalues","Each connected component gives a 0.",e),super.draw()}paint(t){
let{spectrum:e,theme:s,markScale:i}=this.state,{values:n}=e,o=et.filling(this,[.5,n.length+.5],[0,1.06*n[n.length-1]]);o.
paintX(t,"",!0),o.paintY(t),o.paintTitle(t,"\u03BB"),n.forEach((a,l)=>{let h=this.shown.includes(l)?s.foreground:s.neutral;
t.mark({shape:"circle",radius:4*i},o.x(l+1),o.y(a),h)})}};var we=class extends q{constructor(t){super(t,"suggestion"),this.curve=new ps(t),this.allFigures=[this.curve],this.body=
m("div",{class:"gv-body"}),this.builtKey="";let e=[m("strong",{},"The point to label next"),m("span",{class:"gv-summary"},
"It is ringed in the picture, and chosen without the truth.")];this.element.append(J("query",e,this.body),this.curve.element)}refresh(){
let{run:t}=this.state;this.curve.element.hidden=!t.truth;let e=JSON.stringify([t.suggestion,t.classes,!t.suggestion&&t.progress]);
if(e===this.builtKey)return;this.builtKey=e;let s=this.body.contains(document.activeElement);this.body.replaceChildren(...this.
contents()),s&&this.body.querySelector("button")?.focus()}contents(){let{state:t}=this,{run:e,tools:s}=t;if(!e.suggestion)
return[e.details.includes("suggestion")&&!e.progress?"Every point has a label.":""];let{row:i,reason:n}=e.suggestion,o=e.
rows.indexOf(i),a=ut(e.items,o),h=(e.truth?[e.truth[o]]:[...e.classes.keys()]).map(c=>{let u=B(e,c,!0),d=e.truth?"Give i\
t its true class, ":"Label it ";return e.truth&&u.prepend(d),S(u,d+e.classes[c].name,()=>t.label([o],c))});return[m("p",
{},...tt(a,i),m("strong",{},`${bt(e,o)}. `),n),...at(a),m("div",{class:"gv-choices"},...s.includes("label")?h:[])]}},di=[
[],[6,4],[2,3]],ps=class extends j{constructor(t){super(t,"learning"),this.describe("Accuracy against labels","For the l\
abels given since a setting last changed.","")}cacheKey(){return[...this.state.accuracyHistory]}paint(t){let{panels:e,theme:s,
accuracyHistory:i}=this.state,n=[...i].sort(([c],[u])=>c-u);if(!n.length)return;let[o,a]=[n[0][0],n[n.length-1][0]],l=Math.
min(...n.flatMap(([,c])=>c.filter(u=>u>=0)),.9),h=et.filling(this,[o-.3,Math.max(a+2,o+6)],[l-.08,1.005]);h.paintX(t,"la\
bels",!0),h.paintY(t,c=>D(c,0)),e.forEach(({title:c},u)=>{let d=n.map(([y,v])=>[y,v[u]]),[p,f]=[u?s.muted:s.foreground,di[u%
di.length]],g={shape:u?"ring":"circle",radius:u?4.5:3};t.stroke(h.line(d),p,1.8,f);for(let[y,v]of d)v>=0&&t.mark(g,h.x(y),
h.y(v),p);let w=h.box.bottom-(e.length-u-.3)*s.fontSize;t.stroke(`M${h.box.right-24} ${w}h24`,p,1.8,f),t.text(c,h.box.right-
30,w,p,{align:"end",halo:s.background})})}};var[Cn,$n]=[22,40],pi=2,ye=class{constructor(t){this.state=t,this.source=null,this.images=new Map}place(t,{width:e,height:s}){
let{run:i,camera:n,markScale:o}=this.state,a=o*Math.min(Cn*(n.zoom/pi)**.3,$n),l=(i.items.pictures?.bytes??i.items.greys?.
values)?.buffer;if(l!==this.source&&this.images.clear(),this.source=l,!l||n.zoom<pi)return{points:[],side:a};let h=a+5,c=Math.
ceil(e/h)+2,u=new Map,d=[-1,0,1].flatMap(p=>[-1,0,1].map(f=>p*c+f));for(let p=0;p<i.rows.length;p++){let[f,g]=[t[2*p],t[2*
p+1]],w=Math.floor(g/h)*c+Math.floor(f/h);if(f<0||f>e||g<0||g>s||u.has(w))continue;d.some(v=>{let b=u.get(w+v);return b===
void 0?!1:Math.max(Math.abs(t[2*b]-f),Math.abs(t[2*b+1]-g))<h})||u.set(w,p)}return{points:[...u.values()],side:a}}imageOf(t){
let{state:e,images:s}=this;if(!s.has(t)){let[n]=tt(ut(e.run.items,t),t);n?.addEventListener("load",()=>{e.version++,e.redraw()}),
s.set(t,n)}let i=s.get(t);return i instanceof HTMLImageElement&&!i.naturalWidth?void 0:i}};var fi={label:["Label","Click a point to give, change or remove its label"],why:["Why?","Click a point or an edge to see\
 its numbers"],find:["Find","Search, or drag around points, to list them and label them at once"],spray:["Spray","Pick a\
 class in the legend, and drag to add its points"],move:["Move","Drag a point to another place"],erase:["Erase","Drag ov\
er points to remove them"]},ve=class{constructor(t){this.state=t,this.legend=new Ut(t),this.tools=Object.entries(fi).map(
([e,[s,i]])=>({tool:e,element:S(s,i,()=>{t.chooseTool(e),e==="find"&&matchMedia("(pointer: fine)").matches&&t.root.querySelector(
".gv-found")?.querySelector("input")?.focus()})})),this.draw=S("Draw","Add, move or erase points",()=>t.chooseTool("spra\
y")),this.undo=S(P(N.undo),"Undo (Ctrl+Z)",()=>t.eventQueue.send({type:"undo"})),this.redo=S(P(N.redo),"Redo (Ctrl+Shift\
+Z)",()=>t.eventQueue.send({type:"redo"})),this.history=m("div",{class:"gv-group"},this.undo,this.redo),this.toolBox=m("\
div",{class:"gv-group gv-tools",role:"group","aria-label":"Tools"},this.history,...this.tools.map(({element:e})=>e),this.
draw),this.element=m("div",{class:"gv-toolbar"},this.legend.element,this.toolBox),this.hint=m("span",{class:"gv-hint",role:"\
status"})}refresh(){let{run:t,tools:e,tool:s,hidden:i,drawing:n,isDrawing:o}=this.state;this.legend.refresh(),this.toolBox.
hidden=!e.length||i.has("tools"),this.draw.hidden=!e.includes("spray")||n||o;for(let f of this.tools){let g=!this.draw.hidden&&
St.includes(f.tool);f.element.hidden=!e.includes(f.tool)||g,R(f.element,f.tool===s)}let{notes:a,can_undo:l,can_redo:h}=t.
view;this.history.hidden=!l&&!h,this.undo.disabled=!l,this.redo.disabled=!h;let{projection:c,projectionProgress:u}=t,d=u===
null?c:`Computing a t-SNE picture: ${D(u,0)}. This is the PCA.`,p=[...a,d].join(" ").trim()||(this.toolBox.hidden?"":`${fi[s][1]}\
.`);E(this.hint,p),this.hint.classList.toggle("gv-notice",a.length>0)}};var be=class{constructor(t){this.state=t,this.element=m("div",{class:"gv-tooltip",role:"tooltip",hidden:""}),this.target=
null,this.drawnKey=""}show(t,e,s){this.target={figure:t,point:e,pixel:s}}hide(){this.target=null}draw(){let{state:t,target:e,
element:s}=this,i=e&&!t.drawing?`${t.version} ${t.runCount} ${t.timeline.step} ${e.pixel}`:"";if(i===this.drawnKey)return;
this.drawnKey=i;let n=i&&e?.figure.panel?this.lines(e):[];if(s.hidden=!n.length,!e||s.hidden)return;s.replaceChildren(...n);
let[o,a]=[e.figure.canvas,t.root].map(c=>c.getBoundingClientRect()),[l,h]=[o.left-a.left+e.pixel[0],o.top-a.top+e.pixel[1]];
s.style.left=`${I(l+16,0,a.width-s.offsetWidth)}px`,s.style.top=`${Math.min(h+18,a.height-s.offsetHeight)}px`}lines({figure:t,
point:e,pixel:s}){let{run:i,timeline:n}=this.state,{recording:o,regions:a}=t.panel;if(e===null)return a&&o?this.newPointLines(
a,o,t.viewport.toData(s)):[];if(e>=i.rows.length)return[];let l=ut(i.items,e),h=[m("strong",{},bt(i,e)),...tt(l,i.rows[e]),
...at(l)];if(i.given[e]>=0?h.push(m("div",{},"labelled ",B(i,i.given[e],!0))):i.truth&&h.push(m("div",{},"true class ",B(
i,i.truth[e]))),!o)return h;let c=H(o.steps,n.step),u=Ss(o,c,e),d=ks(o.topScores[c*i.rows.length+e]),p=o.reached[e]?"all\
 scores are still 0":"unreached: no path from a labelled point",f=u.length?`top score ${$s(d)}`:p;return[...h,...this.bars(
u),m("small",{},f)]}newPointLines(t,e,[s,i]){let{left:n,bottom:o,cell:a,columns:l,rows:h}=t.grid,[c,u]=[Math.floor((s-n)/
a),Math.floor((i-o)/a)];if(c<0||c>=l||u<0||u>=h)return[];let d=u*l+c,p=m("strong",{},"A new point here");if(t.topClasses[d]===
255)return[p,m("small",{},"would be unreached")];let f=Pe(e,[[t.topClasses[d],t.probabilities[d]/255]]);return[p,...this.
bars(f),m("small",{},"by the final model")]}bars(t){let{run:e}=this.state;return t.map(([s,i])=>_s(B(e,s),i,e.classes[s].
colour))}};var Ln={signature:"GIF",version:"89a",trailer:59,extensionIntroducer:33,applicationExtensionLabel:255,graphicControlExtensionLabel:249,
imageSeparator:44,signatureSize:3,versionSize:3,globalColorTableFlagMask:128,colorResolutionMask:112,sortFlagMask:8,globalColorTableSizeMask:7,
applicationIdentifierSize:8,applicationAuthCodeSize:3,disposalMethodMask:28,userInputFlagMask:2,transparentColorFlagMask:1,
localColorTableFlagMask:128,interlaceFlagMask:64,idSortFlagMask:32,localColorTableSizeMask:7};function yi(r=256){let t=0,
e=new Uint8Array(r);return{get buffer(){return e.buffer},reset(){t=0},bytesView(){return e.subarray(0,t)},bytes(){return e.
slice(0,t)},writeByte(i){s(t+1),e[t]=i,t++},writeBytes(i,n=0,o=i.length){s(t+o);for(let a=0;a<o;a++)e[t++]=i[a+n]},writeBytesView(i,n=0,o=i.
byteLength){s(t+o),e.set(i.subarray(n,n+o),t),t+=o}};function s(i){var n=e.length;if(n>=i)return;var o=1024*1024;i=Math.
max(i,n*(n<o?2:1.125)>>>0),n!=0&&(i=Math.max(i,256));let a=e;e=new Uint8Array(i),t>0&&e.set(a.subarray(0,t),0)}}var fs=12,
mi=5003,On=[0,1,3,7,15,31,63,127,255,511,1023,2047,4095,8191,16383,32767,65535];function Tn(r,t,e,s,i=yi(512),n=new Uint8Array(
256),o=new Int32Array(mi),a=new Int32Array(mi)){let l=o.length,h=Math.max(2,s);n.fill(0),a.fill(0),o.fill(-1);let c=0,u=0,
d=h+1,p=d,f=!1,g=p,w=(1<<g)-1,y=1<<d-1,v=y+1,b=y+2,x=0,M=e[0],A=0;for(let L=l;L<65536;L*=2)++A;A=8-A,i.writeByte(h),O(y);
let k=e.length;for(let L=1;L<k;L++)t:{let X=e[L],Q=(X<<fs)+M,F=X<<A^M;if(o[F]===Q){M=a[F];break t}let Oe=F===0?1:l-F;for(;o[F]>=
0;)if(F-=Oe,F<0&&(F+=l),o[F]===Q){M=a[F];break t}O(M),M=X,b<1<<fs?(a[F]=b++,o[F]=Q):(o.fill(-1),b=y+2,f=!0,O(y))}return O(
M),O(v),i.writeByte(0),i.bytesView();function O(L){for(c&=On[u],u>0?c|=L<<u:c=L,u+=g;u>=8;)n[x++]=c&255,x>=254&&(i.writeByte(
x),i.writeBytesView(n,0,x),x=0),c>>=8,u-=8;if((b>w||f)&&(f?(g=p,w=(1<<g)-1,f=!1):(++g,w=g===fs?1<<g:(1<<g)-1)),L==v){for(;u>
0;)n[x++]=c&255,x>=254&&(i.writeByte(x),i.writeBytesView(n,0,x),x=0),c>>=8,u-=8;x>0&&(i.writeByte(x),i.writeBytesView(n,
0,x),x=0)}}}var In=Tn;function vi(r,t,e){return r<<8&63488|t<<2&992|e>>3}function bi(r,t,e,s){return r>>4|t&240|(e&240)<<
4|(s&240)<<8}function xi(r,t,e){return r>>4<<8|t&240|e>>4}function xe(r,t,e){return r<t?t:r>e?e:r}function Nt(r){return r*
r}function gi(r,t,e){var s=0,i=1e100;let n=r[t],o=n.cnt,a=n.ac,l=n.rc,h=n.gc,c=n.bc;for(var u=n.fw;u!=0;u=r[u].fw){let p=r[u],
f=p.cnt,g=o*f/(o+f);if(!(g>=i)){var d=0;e&&(d+=g*Nt(p.ac-a),d>=i)||(d+=g*Nt(p.rc-l),!(d>=i)&&(d+=g*Nt(p.gc-h),!(d>=i)&&(d+=
g*Nt(p.bc-c),!(d>=i)&&(i=d,s=u))))}}n.err=i,n.nn=s}function ms(){return{ac:0,rc:0,gc:0,bc:0,cnt:0,nn:0,fw:0,bk:0,tm:0,mtm:0,
err:0}}function Pn(r,t){let e=t==="rgb444"?4096:65536,s=new Array(e),i=r.length;if(t==="rgba4444")for(let n=0;n<i;++n){let o=r[n],
a=o>>24&255,l=o>>16&255,h=o>>8&255,c=o&255,u=bi(c,h,l,a),d=u in s?s[u]:s[u]=ms();d.rc+=c,d.gc+=h,d.bc+=l,d.ac+=a,d.cnt++}else if(t===
"rgb444")for(let n=0;n<i;++n){let o=r[n],a=o>>16&255,l=o>>8&255,h=o&255,c=xi(h,l,a),u=c in s?s[c]:s[c]=ms();u.rc+=h,u.gc+=
l,u.bc+=a,u.cnt++}else for(let n=0;n<i;++n){let o=r[n],a=o>>16&255,l=o>>8&255,h=o&255,c=vi(h,l,a),u=c in s?s[c]:s[c]=ms();
u.rc+=h,u.gc+=l,u.bc+=a,u.cnt++}return s}function ki(r,t,e={}){let{format:s="rgb565",clearAlpha:i=!0,clearAlphaColor:n=0,
clearAlphaThreshold:o=0,oneBitAlpha:a=!1}=e;if(!r||!r.buffer)throw new Error("quantize() expected RGBA Uint8Array data");
if(!(r instanceof Uint8Array)&&!(r instanceof Uint8ClampedArray))throw new Error("quantize() expected RGBA Uint8Array da\
ta");let l=new Uint32Array(r.buffer),h=e.useSqrt!==!1,c=s==="rgba4444",u=Pn(l,s),d=u.length,p=d-1,f=new Uint32Array(d+1);
for(var g=0,w=0;w<d;++w){let st=u[w];if(st!=null){var y=1/st.cnt;c&&(st.ac*=y),st.rc*=y,st.gc*=y,st.bc*=y,u[g++]=st}}Nt(
t)/g<.022&&(h=!1);for(var w=0;w<g-1;++w)u[w].fw=w+1,u[w+1].bk=w,h&&(u[w].cnt=Math.sqrt(u[w].cnt));h&&(u[w].cnt=Math.sqrt(
u[w].cnt));var v,b,x;for(w=0;w<g;++w){gi(u,w,!1);var M=u[w].err;for(b=++f[0];b>1&&(x=b>>1,!(u[v=f[x]].err<=M));b=x)f[b]=
v;f[b]=w}var A=g-t;for(w=0;w<A;){for(var k;;){var O=f[1];if(k=u[O],k.tm>=k.mtm&&u[k.nn].mtm<=k.tm)break;k.mtm==p?O=f[1]=
f[f[0]--]:(gi(u,O,!1),k.tm=w);var M=u[O].err;for(b=1;(x=b+b)<=f[0]&&(x<f[0]&&u[f[x]].err>u[f[x+1]].err&&x++,!(M<=u[v=f[x]].
err));b=x)f[b]=v;f[b]=O}var L=u[k.nn],X=k.cnt,Q=L.cnt,y=1/(X+Q);c&&(k.ac=y*(X*k.ac+Q*L.ac)),k.rc=y*(X*k.rc+Q*L.rc),k.gc=
y*(X*k.gc+Q*L.gc),k.bc=y*(X*k.bc+Q*L.bc),k.cnt+=L.cnt,k.mtm=++w,u[L.bk].fw=L.fw,u[L.fw].bk=L.bk,L.mtm=p}let F=[];var Oe=0;
for(w=0;;++Oe){let st=xe(Math.round(u[w].rc),0,255),Te=xe(Math.round(u[w].gc),0,255),Ie=xe(Math.round(u[w].bc),0,255),gt=255;
c&&(gt=xe(Math.round(u[w].ac),0,255),a&&(gt=gt<=(typeof a=="number"?a:127)?0:255),i&&gt<=o&&(st=Te=Ie=n,gt=0));let xs=c?
[st,Te,Ie,gt]:[st,Te,Ie];if(Nn(F,xs)||F.push(xs),(w=u[w].fw)==0)break}return F}function Nn(r,t){for(let e=0;e<r.length;e++){
let s=r[e],i=s[0]===t[0]&&s[1]===t[1]&&s[2]===t[2],n=s.length>=4&&t.length>=4?s[3]===t[3]:!0;if(i&&n)return!0}return!1}function Si(r,t,e="rgb565"){if(!r||!r.buffer)throw new Error("quantize() expected RGBA Uint8Array data");if(!(r instanceof
Uint8Array)&&!(r instanceof Uint8ClampedArray))throw new Error("quantize() expected RGBA Uint8Array data");if(t.length>256)
throw new Error("applyPalette() only works with 256 colors or less");let s=new Uint32Array(r.buffer),i=s.length,n=e==="r\
gb444"?4096:65536,o=new Uint8Array(i),a=new Array(n),l=e==="rgba4444";if(e==="rgba4444")for(let h=0;h<i;h++){let c=s[h],
u=c>>24&255,d=c>>16&255,p=c>>8&255,f=c&255,g=bi(f,p,d,u),w=g in a?a[g]:a[g]=_n(f,p,d,u,t);o[h]=w}else{let h=e==="rgb444"?
xi:vi;for(let c=0;c<i;c++){let u=s[c],d=u>>16&255,p=u>>8&255,f=u&255,g=h(f,p,d),w=g in a?a[g]:a[g]=Dn(f,p,d,t);o[c]=w}}return o}
function _n(r,t,e,s,i){let n=0,o=1e100;for(let a=0;a<i.length;a++){let l=i[a],h=l[3],c=mt(h-s);if(c>o)continue;let u=l[0];
if(c+=mt(u-r),c>o)continue;let d=l[1];if(c+=mt(d-t),c>o)continue;let p=l[2];c+=mt(p-e),!(c>o)&&(o=c,n=a)}return n}function Dn(r,t,e,s){
let i=0,n=1e100;for(let o=0;o<s.length;o++){let a=s[o],l=a[0],h=mt(l-r);if(h>n)continue;let c=a[1];if(h+=mt(c-t),h>n)continue;
let u=a[2];h+=mt(u-e),!(h>n)&&(n=h,i=o)}return i}function mt(r){return r*r}function Mi(r={}){let{initialCapacity:t=4096,auto:e=!0}=r,s=yi(t),i=5003,n=new Uint8Array(256),o=new Int32Array(i),a=new Int32Array(
i),l=!1;return{reset(){s.reset(),l=!1},finish(){s.writeByte(Ln.trailer)},bytes(){return s.bytes()},bytesView(){return s.
bytesView()},get buffer(){return s.buffer},get stream(){return s},writeHeader:h,writeFrame(c,u,d,p={}){let{transparent:f=!1,
transparentIndex:g=0,delay:w=0,palette:y=null,repeat:v=0,colorDepth:b=8,dispose:x=-1}=p,M=!1;if(e?l||(M=!0,h(),l=!0):M=!!p.
first,u=Math.max(0,Math.floor(u)),d=Math.max(0,Math.floor(d)),M){if(!y)throw new Error("First frame must include a { pal\
ette } option");Bn(s,u,d,y,b),wi(s,y),v>=0&&zn(s,v)}let A=Math.round(w/10);Rn(s,x,A,f,g);let k=!!y&&!M;Hn(s,u,d,k?y:null),
k&&wi(s,y),Fn(s,c,u,d,b,n,o,a)}};function h(){Ai(s,"GIF89a")}}function Rn(r,t,e,s,i){r.writeByte(33),r.writeByte(249),r.
writeByte(4),i<0&&(i=0,s=!1);var n,o;s?(n=1,o=2):(n=0,o=0),t>=0&&(o=t&7),o<<=2,r.writeByte(0|o|0|n),pt(r,e),r.writeByte(
i||0),r.writeByte(0)}function Bn(r,t,e,s,i=8){let n=1,o=0,a=gs(s.length)-1,l=n<<7|i-1<<4|o<<3|a;pt(r,t),pt(r,e),r.writeBytes(
[l,0,0])}function zn(r,t){r.writeByte(33),r.writeByte(255),r.writeByte(11),Ai(r,"NETSCAPE2.0"),r.writeByte(3),r.writeByte(
1),pt(r,t),r.writeByte(0)}function wi(r,t){let e=1<<gs(t.length);for(let s=0;s<e;s++){let i=[0,0,0];s<t.length&&(i=t[s]),
r.writeByte(i[0]),r.writeByte(i[1]),r.writeByte(i[2])}}function Hn(r,t,e,s){if(r.writeByte(44),pt(r,0),pt(r,0),pt(r,t),pt(
r,e),s){let i=0,n=0,o=gs(s.length)-1;r.writeByte(128|i|n|0|o)}else r.writeByte(0)}function Fn(r,t,e,s,i=8,n,o,a){In(e,s,
t,i,r,n,o,a)}function pt(r,t){r.writeByte(t&255),r.writeByte(t>>8&255)}function Ai(r,t){for(var e=0;e<t.length;e++)r.writeByte(
t.charCodeAt(e))}function gs(r){return Math.max(Math.ceil(Math.log2(r)),1)}var Se=r=>r.reduce((t,{length:e})=>t+e,0);function Me(r,t){return Uint8Array.from({length:t},(e,s)=>Math.floor(r/256**(t-
1-s))%256)}function _t(r,t){let e=Me(Se(t),8);return e[0]=1,[Me(r,Math.ceil(r.toString(16).length/2)),e,...t]}var nt=(r,...t)=>_t(
r,t.flat()),ot=(r,t)=>_t(r,[Me(t,4)]),ke=(r,t)=>_t(r,[new TextEncoder().encode(t)]);function Gn(r,t){let e=new Uint8Array(
8);return new DataView(e.buffer).setFloat64(0,t),_t(r,[e])}var T={EBML:440786851,DocType:17026,DocTypeVersion:17031,DocTypeReadVersion:17029,
Segment:408125543,Info:357149030,TimestampScale:2807729,MuxingApp:19840,WritingApp:22337,Duration:17545,Tracks:374648427,
TrackEntry:174,TrackNumber:215,TrackUID:29637,TrackType:131,CodecID:134,DefaultDuration:2352003,Video:224,PixelWidth:176,
PixelHeight:186,Cues:475249515,CuePoint:187,CueTime:179,CueTrackPositions:183,CueTrack:247,CueClusterPosition:241,Cluster:524531317,
Timestamp:231,SimpleBlock:163};function Ei(r,{width:t,height:e,frameMilliseconds:s}){let i=nt(T.Info,ot(T.TimestampScale,
1e6),ke(T.MuxingApp,"gsvis"),ke(T.WritingApp,"gsvis"),Gn(T.Duration,r[r.length-1].milliseconds+s)),n=nt(T.TrackEntry,...[
T.TrackNumber,T.TrackUID,T.TrackType].map(u=>ot(u,1)),ke(T.CodecID,"V_VP8"),ot(T.DefaultDuration,s*1e6),nt(T.Video,ot(T.
PixelWidth,t),ot(T.PixelHeight,e))),o=[...i,...nt(T.Tracks,n)],a=[];for(let u of r)u.isKey&&a.push([]),a[a.length-1].push(
u);let l=a.map(Un),h=u=>nt(T.Cues,...a.map(([{milliseconds:d}],p)=>{let f=u+Se(l.slice(0,p).flat()),g=[ot(T.CueTrack,1),
ot(T.CueClusterPosition,f)],w=ot(T.CueTime,d);return nt(T.CuePoint,w,nt(T.CueTrackPositions,...g))})),c=[T.DocTypeVersion,
T.DocTypeReadVersion].map(u=>ot(u,2));return new Blob([...nt(T.EBML,ke(T.DocType,"webm"),...c),...nt(T.Segment,o,h(Se(o)+
Se(h(0))),...l)],{type:"video/webm"})}function Un(r){let t=r[0].milliseconds,e=r.map(({bytes:s,milliseconds:i,isKey:n})=>{
let o=Uint8Array.of(129,...Me(i-t,2),n?128:0);return _t(T.SimpleBlock,[o,Uint8Array.from(s)])});return nt(T.Cluster,ot(T.
Timestamp,t),...e)}var Dt=60,Ci=2e3,qn=100,Kn=4,ws=255,ys=class{constructor(t,e){this.state=t;let s=e.filter(({canvas:h})=>h.offsetParent),
i=s.findLast(({element:h})=>h.matches(".gv-enlarged"));this.figures=i?[i]:s;let n=this.figures.map(({canvas:h})=>h.getBoundingClientRect());
this.band=Ot(s[0]);let o=Math.min(...n.map(h=>h.left)),a=Math.min(...n.map(h=>h.top))-this.band;this.boxes=n.map(h=>[h.left-
o,h.top-a,h.width,h.height]);let l=h=>2*Math.ceil(h/2);this.width=l(Math.max(...n.map(h=>h.right))-o),this.height=l(Math.
max(...n.map(h=>h.bottom))-a+this.band),this.canvas=m("canvas",{width:this.width,height:this.height}),this.context=Y(this.
canvas,{willReadFrequently:!0})}paint(t){let{context:e,width:s,height:i,band:n}=this,{timeline:o,theme:a,run:l}=this.state,
h=new it(e,a);o.seek(t),e.fillStyle=z(a.background),e.fillRect(0,0,s,i),this.figures.forEach((p,f)=>{let[g,w,y,v]=this.boxes[f].
map(Math.round);p.draw(),e.setTransform(1,0,0,1,g,w),e.drawImage(p.canvas,0,0,y,v),Ye(p,h)}),e.resetTransform();let[c,u]=[
o.step,o.steps[o.last]].map($),d=l.sliders.map(({symbol:p,value:f})=>`${p} = ${f}`).join(", ");h.text(`Step ${c} of ${u}`,
8,i-n/2,a.foreground,{size:1}),h.text(d,s-8,i-n/2,a.muted,{align:"end"})}pixelsAt(t){return this.paint(t),this.context.getImageData(
0,0,this.width,this.height).data}};async function Wn(r,t){let{width:e,height:s}=r,{last:i,framesPerSecond:n}=r.state.timeline,
o=n*Dt/1e3,a=Math.ceil(i/o+Ci/Dt),l=[],h=new VideoEncoder({output:c=>{let u=new Uint8Array(c.byteLength);c.copyTo(u);let d=Math.
round(c.timestamp/1e3);l.push({bytes:u,milliseconds:d,isKey:c.type==="key"})},error:()=>{}});try{let c=1e3/Dt;h.configure(
{codec:"vp8",width:e,height:s,framerate:c,bitrate:5*e*s});for(let u=0;u<a;u++){r.paint(Math.min(u*o,i));let d=1e3*Dt,p=new VideoFrame(
r.canvas,{timestamp:u*d,duration:d});h.encode(p,{keyFrame:u%qn===0}),p.close(),h.encodeQueueSize>Kn&&await new Promise(f=>h.
addEventListener("dequeue",f,{once:!0})),await t(u/a)}await h.flush()}finally{h.state!=="closed"&&h.close()}if(l.length<
a)throw new Error("The browser's encoder dropped frames.");return Ei(l,{width:e,height:s,frameMilliseconds:Dt})}async function Vn(r,t){
let{width:e,height:s,state:i}=r,{last:n,framesPerSecond:o}=i.timeline,a=[0,n>>2,n>>1,n],l=new Uint8ClampedArray(a.length*
4*e*s);for(let[f,g]of a.entries())l.set(r.pixelsAt(g),f*4*e*s);if(new Uint8Array(Uint32Array.of(i.theme.background).buffer,
0,3).some((f,g)=>Math.abs(f-l[g])>8))throw new Error("The browser's privacy settings keep the page from reading its own \
picture.");let c=ki(l,ws),u=Array.from({length:256},(f,g)=>c[g]??[0,0,0]),d=Mi(),p;for(let f=0;f<=n;f++){let g=Si(r.pixelsAt(
f),c),w=g.map((y,v)=>y===p?.[v]?ws:y);d.writeFrame(w,e,s,{palette:f===0?u:null,delay:f<n?1e3/o:Ci,transparent:!0,transparentIndex:ws,
dispose:1}),p=g,await t(f/(n+1))}return d.finish(),new Blob([d.bytes()],{type:"image/gif"})}function jn(){let{port1:r,port2:t}=new MessageChannel;
return new Promise(e=>{r.onmessage=e,t.postMessage(null)})}var Ae=class{constructor(t){this.player=t,this.text=m("span",
{role:"status"}),this.bar=m("progress",{max:1}),this.close=S("Cancel","Stop saving",()=>this.dialog.close()),this.dialog=
m("dialog",{class:"gv-dialog"},this.text,this.bar,this.close),this.dialog.addEventListener("close",()=>t.root.classList.
remove("gv-exporting")),this.buttons=[S("Save video","Save the animation as a WebM video",()=>this.save("webm")),S("Save\
 GIF","Save the animation as a GIF, for slides",()=>this.save("gif"))]}async save(t){let{state:e}=this.player,{wantedStep:s,
steps:i}=e.timeline;this.show(`Saving the ${t==="gif"?"GIF":"video"}\u2026`,"Cancel"),this.buttons[0].closest("details")?.
removeAttribute("open"),this.dialog.showModal(),this.player.root.classList.add("gv-exporting");try{Wt(await this.encode(
t),Qe(e,[],t)),this.dialog.close()}catch(n){this.show(`Nothing was saved. ${n instanceof Error?n.message:n}`,"Close")}e.
timeline.seek(i.includes(s)?i.indexOf(s):1/0),e.redraw()}async encode(t){let{player:e,dialog:s}=this,{state:i}=e;if(t===
"webm"&&!("VideoEncoder"in window))throw new Error("This browser encodes no video here: that takes https or localhost. S\
ave a GIF instead.");for(;s.open&&(i.run.progress||e.awaitingAnswer);)await new Promise(a=>setTimeout(a,100));let{run:n}=i.
run,o=async a=>{if(this.bar.value=a,await jn(),!s.open||!s.isConnected)throw new Error("It was cancelled.");if(i.run.run!==
n)throw new Error("The run changed meanwhile.")};return await o(0),(t==="gif"?Vn:Wn)(new ys(i,e.figures),o)}show(t,e){E(
this.text,t),E(this.close,e),this.bar.hidden=e==="Close",this.bar.removeAttribute("value")}};var Ee=class extends q{size={minWidth:35,share:.5};constructor(t){super(t,"why"),this.builtKey="",this.tallies=[]}refresh(){
let{run:t,panels:e,openNeighbor:s,layers:i}=this.state,{why:n}=t,o=n?.cards.filter(({title:h})=>e.some(c=>c.title===h)),
a=o?.map(h=>({...h,walks:h.walks?.ended})),l=JSON.stringify([a,n?.point,s,i.has("walkers")]);l===this.builtKey||!n||!o||
(this.builtKey=l,this.tallies=[],this.element.replaceChildren(...o.map(h=>this.card(h,n.point))))}draw(){let{run:t,walkProgress:e}=this.
state;for(let s of this.tallies){let i=Math.floor(rs(s.walks,e));i!==s.frame&&s.element.replaceChildren(ni(t,s.walks,i,s.
classes)),s.frame=i}}card(t,e){let{state:s}=this,{run:i,eventQueue:n,layers:o}=s,a=t.label<0?"no path from a labelled po\
int":D(t.probability),l=_(e.name??$(e.row+1),30),h=i.truth?.[i.rows.indexOf(e.row)]??-1,c=h>=0&&h!==t.label,u=S("Walkers",
"Release random walkers from this point",()=>s.toggleLayer("walkers"));R(u,o.has("walkers")),u.hidden=!s.offers("walkers");
let d=[...tt(e,e.row),m("strong",{},`${t.title}: ${i.givenGraph?"node":"point"} ${l} is`),B(i,t.label),m("span",{class:"\
gv-subtitle"},a,...c?[", but truly ",B(i,h)]:[]),u,S(P(N.close),"Close the explanation",()=>n.send({type:"select",row:null}))],
p=t.equations.map(({name:w,text:y})=>m("p",{},m("small",{},w),rt(y))),f=m("div",{class:"gv-why-sources"},m("small",{},t.
sourcesTitle),...t.sources.map(w=>this.source(w))),g=m("div",{class:"gv-body gv-why-body",tabindex:0,role:"group","aria-\
label":`Why, by ${t.title}`},...at(e),this.edge(t,e),this.walks(t),m("small",{},"This explains the final result, whichev\
er step the picture shows. ",t.pathNote),m("div",{class:"gv-why-columns"},this.calculation(t),f),this.neighbors(t),...p);
return J("explanation",d,g)}edge({neighbors:t,edgeColumns:e},s){let i=t.find(({row:l})=>l===this.state.openNeighbor);if(!i?.
edge.length)return"";let n=[Rt(s),Rt(i)],o=i.edge.map((l,h)=>[`i = ${n[h]}, j = ${n[1-h]}`,...l]),a=["The edge from j to\
 i",...e.map(rt)];return m("div",{class:"gv-why-box"},ct("gv-why-edge",a,o))}walks({walks:t,walksNote:e,classes:s}){if(!this.
state.layers.has("walkers")||!e)return"";let i=m("div");return t&&this.tallies.push({element:i,walks:t,classes:s,frame:-1}),
m("div",{class:"gv-why-box"},i,m("small",{},e))}calculation({classes:t,calculation:e}){if(!e.length)return m("p",{},"All\
 its scores are 0, so it gets no class.");let s=t.map(n=>B(this.state.run,n)),i=e.map(({name:n,cells:o})=>[n,...o]);return ct(
"gv-why-calculation",["",...s],i)}source({label:t,point:e,count:s,width:i,text:n}){let{run:o}=this.state,a=t===null?"var\
(--muted)":o.classes[t].colour,l=t===null?m("span",{class:"gv-tag"}):B(o,t,!0);e&&l.prepend(...tt(e,e.row));let h=t===null?
`${s} others`:`${s} more`;return l.append(m("small",{},e?Rt(e):h)),m("div",{class:"gv-bar-row"},l,yt(i,a),n,...e?vs(e):[])}neighbors({
classes:t,columns:e,edgeColumns:s,neighbors:i,omittedNeighbors:n}){if(!i.length)return"";let o=s.length>0,a=t.slice(0,2).
map(h=>m("span",{},"score ",B(this.state.run,h))),l=i.map(h=>[this.name(h,o),...h.cells]);return n&&l.push([`${$(n)} mor\
e`]),ct("gv-why-neighbors",[o?"neighbour (click for its edge)":"neighbour",...e,...a],l)}name(t,e){let{state:s}=this,i=B(
s.run,t.label,t.given);if(i.prepend(...tt(t,t.row)),i.append(m("small",{},Rt(t))),!e)return m("div",{},i,...vs(t));let n=S(
i,`Open the edge to ${Rt(t)}`,()=>{s.openNeighbor=s.openNeighbor===t.row?null:t.row,s.changed()});return R(n,s.openNeighbor===
t.row),m("div",{},n,...vs(t))}};function vs(r){return r.picture?[]:at(r)}function Rt({name:r,row:t}){return r===void 0?`\
#${t+1}`:_(r,18)}var Xn=500,Ce=class{constructor(t){this.root=m("div",{class:"gv-player","data-testid":"gsvis-player",role:"region","aria\
-label":"Player"}),t.append(this.root),this.frameRequest=0,this.lastFrameTime=0,this.projectionTimer=0,this.awaitingAnswer=
!1;let e=new ee(this.root,Re(this.root),()=>this.redraw(),()=>this.refresh());this.state=e,this.scatters=[],this.tooltip=
new be(e),this.playback=new oe(e),this.thumbnails=new ye(e),this.rows={model:new se(e),priors:new ae(e),eigenvectors:new ge(
e),diagnosis:new Gt(e),suggestion:new we(e),find:new qt(e),why:new Ee(e)};let s=new Ae(this),i=m("label",{},"Speed",this.
playback.speed),n=new pe(e,m("footer",{},i,...s.buttons)),o=new ne(e),a=new me(e),l=new ve(e),h=new Ht(e);this.parts=[a,
l,n,o,h],this.presenter=new re(this.root,()=>{e.presenting=this.presenter.on,this.restyle(!0)});let c=m("div",{class:"gv\
-group"},n.element,o.element,this.presenter.button),u=m("div",{class:"gv-footer"},this.playback.element,l.hint,c);this.caption=
m("div",{class:"gv-caption"}),this.captionHtml="",this.panels=m("div",{class:"gv-panels"});let d=Object.values(this.rows).
map(({element:f})=>f);this.figureBox=m("div",{class:"gv-figures"},this.panels,...d,h.element),this.room={width:0,height:0},
new ResizeObserver(([{contentRect:f}])=>{this.room={width:f.width,height:f.height},this.restyle(),this.arrange()}).observe(
this.figureBox);let p=m("div",{class:"gv-progress",role:"progressbar","aria-label":"Computing"});this.root.append(p,this.
caption,a.element,l.element,this.figureBox,u,this.tooltip.element,s.dialog),this.addListeners()}get row(){return this.rows[this.
state.rowName]}get figures(){return[...this.scatters,...this.row?.figures??[]]}addListeners(){let t=new AbortController,
e=(i,n,o)=>{let a=l=>this.root.isConnected?o(l):t.abort();i.addEventListener(n,a,{signal:t.signal,capture:!0})},s=new ie(
this.state,i=>this.presenter.set(i));e(document,"keydown",i=>{let n=this.root.closest("[data-gv-own-keys]")??document;i instanceof
KeyboardEvent&&n.contains(i.target)&&s.press(i)});for(let i of["pointerdown","input"])e(document,i,n=>s.touch(n));e(document,
"pointerdown",({target:i})=>{for(let n of this.root.querySelectorAll("details[open]"))n.toggleAttribute("open",i instanceof
Node&&n.contains(i))});for(let i of["click","input","keydown","wheel"])e(document,i,()=>{this.state.timeline.looping=!1});
e(document.fonts,"loadingdone",()=>this.restyle(!0)),e(window,"resize",()=>this.restyle()),e(matchMedia("(prefers-color-\
scheme: dark)"),"change",()=>this.restyle())}show(t){let{state:e}=this;e.setRun(t,matchMedia("(prefers-reduced-motion: r\
educe)").matches),e.colours=e.run.classes.map(({colour:i})=>dt(i)),clearTimeout(this.projectionTimer),t.projectionProgress!==
null&&(this.projectionTimer=setTimeout(()=>this.root.isConnected&&e.askAgain(),Xn)),this.captionHtml!==e.run.view.caption&&
(this.captionHtml=e.run.view.caption,this.caption.innerHTML=this.captionHtml);let{height:s}=t.view;this.root.style.setProperty(
"--gv-height",s===null?"":`${s}px`),e.requestDetails(),this.refresh()}setAwaitingAnswer(t){this.awaitingAnswer=t,t&&(this.
root.dataset.busy="true"),this.redraw()}restyle(t=!1){let e=Re(this.root);!t&&V(e,this.state.theme)||(this.state.theme=e,
this.state.changed())}refresh(){let{state:t,scatters:e,row:s}=this;for(let i of e.splice(t.panels.length))i.element.remove();
for(;e.length<t.panels.length;)e.push(new de(t,e.length,this.tooltip,this.thumbnails)),this.panels.append(e[e.length-1].
element);for(let i of Object.values(this.rows))i.element.hidden=i!==s;this.figureBox.classList.toggle("gv-with-model",s?.
element.matches(".gv-model")??!1);for(let i of[...this.parts,...e,s])i?.refresh();Js(t.run,e,this.rows.model.figures),this.
root.classList.toggle("gv-drawing",t.drawing||t.tool==="find"),this.arrange(),this.redraw()}arrange(){let{camera:t,drawing:e,
theme:s,panels:i}=this.state,[n,o,a,l]=e?t.bounds:t.dataBounds,h=(a-n)/(l-o),c={...this.room,em:s.fontSize},{columns:u,beside:d,
width:p,height:f}=Ys(c,i.length,h,this.row?.size??null),{style:g,classList:w}=this.figureBox;w.toggle("gv-beside",d),w.toggle(
"gv-stacked",u<i.length),g.setProperty("--gv-columns",`${u}`),g.setProperty("--gv-aspect",h.toFixed(2)),g.setProperty("-\
-gv-panels-width",`${Math.floor(p)}px`),g.setProperty("--gv-panels-height",`${Math.floor(f)}px`)}redraw(){this.frameRequest||=
requestAnimationFrame(t=>this.draw(t))}draw(t){let{state:e}=this,{eventQueue:s,run:i,camera:n}=e;if(this.frameRequest=0,
!this.root.isConnected)return;let o=this.advance(this.lastFrameTime?Math.min(t-this.lastFrameTime,200):0);this.lastFrameTime=
o?t:0;let a=this.figures.filter(h=>h.draw());this.row?.draw(),this.root.classList.toggle("gv-zoomed",n.zoom>1.01),this.playback.
draw(),this.tooltip.draw();let l={busy:`${s.inFlight||this.awaitingAnswer}`,zoom:n.zoom.toFixed(2),...a.length&&!i.stale&&
{run:i.run}};for(let[h,c]of Object.entries(l))this.root.dataset[h]!==c&&(this.root.dataset[h]=c);o&&this.redraw()}advance(t){
let{state:e}=this;return e.timeline.playing&&e.timeline.advance(t/1e3),e.walkProgress=Math.min(e.walkProgress+t/si,1),e.
glide&&(e.xy=e.glide.positions(e.run.xy)??e.run.xy,e.xy===e.run.xy&&(e.glide=null),e.version++),e.timeline.playing||e.walkProgress<
1||e.glide!==null}};var $e=class{constructor(t=104857600){this.maxBytes=t,this.runs=new Map}add(t){let e=$i(t,[]),s=this.runs.get(e);this.runs.
delete(e),this.runs.set(e,t.progress&&s&&!s.progress?s:t);let i=[...this.runs.values()].reduce((n,{byteLength:o})=>n+o,0);
for(let[n,{byteLength:o}]of this.runs){if(i<=this.maxBytes)break;this.runs.delete(n),i-=o}}after(t,e){let s=e.filter(n=>n.
type==="set"),i=n=>t.sliders.some(({name:o})=>o===n.name);if(!(s.length<e.length||!s.every(i)))return this.runs.get($i(t,
s))}};function $i({otherSettings:r,sliders:t},e){let s=t.map(({name:i,value:n})=>e.find(o=>o.name===i)?.value??n);return`${r}\
 ${s}`}var Qn=50,Yn=2,Le=class{constructor(t,e){this.parent=t,this.transport=e,this.player=void 0,this.unpacker=new Mt,this.cache=
new $e,this.wanted={request:0,version:0},this.request={number:0,client:Math.random().toString(36).slice(2),step:null},this.
cachedRequest=0,this.answer=void 0,this.activeSlider="",this.timelineTimer=0}get isOnPage(){return(this.player?.root??this.
parent).isConnected}get step(){let t=this.player?.state.timeline.wantedStep??1/0;return Number.isFinite(t)?t:null}start(){
this.unpacker=new Mt,this.wanted.version=0,this.ask()}ask(){let t=this.player?.state.eventQueue;this.request={number:this.
request.number+1,client:t?.client??this.request.client,events:[...t?.pending??[]],details:t?.details??[],step:this.step,
prefetch:this.movesToPrefetch().map(({name:e,value:s})=>[e,s])},this.transport.send(this.request)&&(this.wanted.request=
this.request.number),this.updateBusy()}movesToPrefetch(){let{player:t,answer:e,activeSlider:s}=this,i=e?.sliders.find(l=>l.
name===s);if(!t||!e||!i)return[];let{eventQueue:n}=t.state,o=It(i,n.pendingValue(s)??i.value),a=this.step===null?Qn:Yn;return[
...i.stops.keys()].filter(l=>l!==o&&Math.abs(l-o)<=a).sort((l,h)=>Math.abs(l-o)-Math.abs(h-o)).map(l=>({type:"set",name:s,
value:i.stops[l]})).filter(l=>!this.cachedAfter([...n.pending,l]))}cachedAfter(t){let e=this.answer&&this.cache.after(this.
answer,t);return e&&(!e.progress||this.step===null)?e:void 0}onPointAt(t){t!==this.activeSlider&&(this.activeSlider=t,this.
movesToPrefetch().length&&this.ask())}onEvent(t){t.type==="set"&&(this.activeSlider=t.name),this.ask();let{player:e,answer:s}=this;
if(!e||!s||t.type!=="set")return;let i=this.cachedAfter(e.state.eventQueue.pending);i&&(this.cachedRequest=this.request.
number,e.show({...i,view:{...s.view,notes:i.view.notes}}))}receive(t){if(typeof t=="string")this.wanted.version=Number(t);else{
let e=this.unpacker.unpack(t);e.hasLastFrame&&this.cache.add(e),e.prefetched||this.show(e)}this.updateBusy()}show(t){let e=this.
answer;this.answer=t,this.player??=this.newPlayer();let{state:s}=this.player,{eventQueue:i}=s,n=t.version!==e?.version;n&&
i.acknowledge(t.acknowledged);let o=t.progress&&this.cachedAfter([]),a=o?{...o,view:t.view}:t;!(t.request<this.cachedRequest)&&
(n||!Zn(a,s.run))&&this.player.show(a),n?i.flush():t.hasLastFrame&&t.request===this.wanted.request&&i.onPicture(),this.followTimeline()}followTimeline(){
clearTimeout(this.timelineTimer),!(!this.answer?.progress||!this.isOnPage)&&(this.step===null!=(this.request.step===null)&&
this.ask(),this.timelineTimer=setTimeout(()=>this.followTimeline(),50))}newPlayer(){let t=new Ce(this.parent);return this.
parent.player=t,t.state.eventQueue.transmit=()=>this.transport.commit({...this.request,prefetch:[]}),t.state.eventQueue.
onEvent=e=>this.onEvent(e),t.state.eventQueue.onPointAt=e=>this.onPointAt(e),t}updateBusy(){let{player:t,answer:e,wanted:s}=this;
if(!t||!e)return;let i=e.request<s.request||e.version<s.version;t.setAwaitingAnswer(!!(e.progress||i))}};function Zn(r,t){
return r.run===t.run&&r.otherSettings===t.otherSettings&&r.hasLastFrame&&t.hasLastFrame&&!r.progress==!t.progress}function Jn({parentElement:r,data:t,setTriggerValue:e}){r.transport?.live.isOnPage||(r.transport=new bs(r));let{transport:s}=r;
s.trigger=e,t instanceof Uint8Array?s.live.receive(t):s.connect(t.token),s.live.player?.restyle()}var bs=class{constructor(t){
this.live=new Le(t,this),this.connection=void 0,this.trigger=()=>{}}connect(t){t!==this.connection?.token&&(this.connection?.
close(),this.connection=new Bt(t,{onOpen:()=>this.live.start(),onMessage:e=>this.live.receive(e),onUnavailable:()=>{this.
connection=void 0,this.trigger("unavailable",Date.now())},isNeeded:()=>this.live.isOnPage}))}send(t){return this.connection?.
send(t)??!1}commit(t){this.trigger("request",{...t,time:Date.now()})}};export{Jn as default};
/*! Bundled license information:

gifenc/dist/gifenc.esm.js:
  (*! gifenc
  The MIT License (MIT)
  Copyright (c) 2017 Matt DesLauriers
  
  Permission is hereby granted, free of charge, to any person obtaining a copy
  of this software and associated documentation files (the "Software"), to deal
  in the Software without restriction, including without limitation the rights
  to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
  copies of the Software, and to permit persons to whom the Software is
  furnished to do so, subject to the following conditions:
  
  The above copyright notice and this permission notice shall be included in all
  copies or substantial portions of the Software.
  
  THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
  EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF
  MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT.
  IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM,
  DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR
  OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE
  OR OTHER DEALINGS IN THE SOFTWARE.
  
  *)
*/
